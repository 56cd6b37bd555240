package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.typeutils.TypeSerializer;

import java.util.regex.Pattern;

import static org.apache.flink.reuse.catalogue.Effect.KEEPS_INPUT;

/** Where code that the SQL planner generates keeps fields of its input without copying them. */
final class GeneratedCodeRules {
    /** The getters of RowData whose results can point into the row's memory. */
    private static final Pattern READS_VIEW =
            Pattern.compile("\\.get(String|Array|Map|Row|RawValue)\\(");

    private GeneratedCodeRules() {}

    /** The planner names a class by its kind, a dollar sign and a counter. */
    static String kindOf(String className) {
        return className.replaceFirst("\\$i?\\d+$", "");
    }

    /** The planner takes a {@code byte[]} for immutable, even where it copies all other fields. */
    static void keepsBinaryColumns(OperatorSite site, OperatorEffects effects)
            throws ReflectiveOperationException {
        for (TypeSerializer<?> input : site.inputs) {
            if (RecordTypes.mayHaveBinaryColumn(input)) {
                effects.add(KEEPS_INPUT, "keeps binary columns of its input uncopied");
            }
        }
    }

    /**
     * A lookup cache keeps its key. The fetcher's source reads the key's fields alone, and copies
     * them if object reuse was on when the query was planned; a batch job turns it on only
     * afterwards.
     */
    static void lookupJoin(OperatorSite site, OperatorEffects effects)
            throws ReflectiveOperationException {
        Object fetcher = PrivateFields.read(site.function(), "generatedFetcher");
        String code = (String) PrivateFields.call(fetcher, "getCode");
        if (code.contains(".getBinary(")
                || (READS_VIEW.matcher(code).find() && !code.contains(".copy("))) {
            effects.add(KEEPS_INPUT, "keeps the fields of its lookup key uncopied");
        }
    }
}
