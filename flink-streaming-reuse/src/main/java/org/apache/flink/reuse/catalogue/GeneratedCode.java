package org.apache.flink.reuse.catalogue;

import org.apache.flink.table.runtime.generated.GeneratedClass;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The source of a class that the SQL planner generated, and the objects that it was given. The
 * source is held to the idioms of the planner's templates, and any other use of a row is refused.
 */
final class GeneratedCode {
    private static final String NAME = "[\\w$]++";

    private static final Pattern TOKEN = Pattern.compile(NAME);

    /** A query's text can reach the source only in these. */
    private static final Pattern LITERAL_OR_COMMENT =
            Pattern.compile(
                    "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|//[^\\n]*+|/\\*(?s:.*?)\\*/");

    private static final Pattern REFERENCE =
            Pattern.compile(" (" + NAME + ") = \\(\\(\\([^ ]++ references\\[(\\d+)]\\)\\);");

    /** A column is read into one variable and copied into another. */
    private static final Pattern COPIED_READ =
            Pattern.compile(
                    " (?<read>"
                            + NAME
                            + ") = (?:\\(\\([^ ]++ )?in1\\.get(?:String|Array|Map|Row)"
                            + "\\([\\d, ]+\\)\\)?; (?:} )?(?<copy>"
                            + NAME
                            + ") = \\k<read>; if \\(!(?:false|isNull[\\w$]++)\\) \\{ \\k<copy> ="
                            + " \\([^ ]++ \\(typeSerializer[\\w$]++\\.copy\\(\\k<copy>\\)\\); }");

    private static final Pattern READ =
            Pattern.compile("\\bin1\\.(?:isNullAt|get(?!Class)[A-Z]\\w+)\\(");

    private static final Pattern READ_OF_VIEW =
            Pattern.compile("\\bin1\\.get(?:String|Array|Map|Row|RawValue)\\(");

    /** How the templates take the row from its envelope, and hand it to their collectors. */
    private static final Pattern PLUMBING =
            Pattern.compile(
                    "RowData in1 = \\([\\w.]++\\) (?:element\\.getValue|getInput)\\(\\);"
                            + "|StreamRecord element\\)"
                            + "|output\\.collect\\(outElement\\.replace\\(in1\\)\\)"
                            + "|correlateCollector[\\w$]++\\.setInput\\(in1\\)"
                            + "|joinedRow[\\w$]++\\.replace\\(in1,");

    private static final Pattern OTHER_USE =
            Pattern.compile(
                    "(?<![\\w$.])(?:in1|getInput|element(?!\\.(?:has|get)Timestamp))(?![\\w$])");

    private final String kind;
    private final String code;
    private final Object[] references;

    GeneratedCode(GeneratedClass<?> generated) {
        this(generated.getClassName(), generated.getCode(), generated.getReferences());
    }

    GeneratedCode(String className, String source, Object[] references) {
        this.kind = GeneratedCodeRules.kindOf(className);
        this.code = LITERAL_OR_COMMENT.matcher(source).replaceAll(" ").replaceAll("\\s++", " ");
        this.references = references;
    }

    /** The class name without the planner's counter. */
    String kind() {
        return kind;
    }

    boolean contains(String text) {
        return code.contains(text);
    }

    Object[] references() {
        return references;
    }

    /** The references that may run code of the job. */
    List<Object> userCode() {
        List<Object> found = new ArrayList<>();
        for (Object reference : references) {
            if (SqlFunctions.isUserCode(reference)) {
                found.add(reference);
            }
        }
        return found;
    }

    /** Whether all that it does with its input row is to call getters and pass it on. */
    boolean onlyReadsRow() {
        String rest = PLUMBING.matcher(READ.matcher(code).replaceAll(" ")).replaceAll(" ");
        return !OTHER_USE.matcher(rest).find();
    }

    /** Whether it uses nothing but its own copies of strings, arrays, maps and nested rows. */
    boolean copiesWhatItReads() {
        Map<String, Integer> lastUses = lastUses();
        Matcher read = COPIED_READ.matcher(code);
        while (read.find()) {
            if (lastUses.get(read.group("read")) > read.end()) {
                return false;
            }
        }
        return !READ_OF_VIEW.matcher(read.replaceAll(" ")).find();
    }

    /** Whether no code of the job is named in {@code processElement} before the last read. */
    boolean readsBeforeUserCode() {
        int start = code.indexOf(" processElement(");
        int lastRead = lastUses().getOrDefault("in1", start);
        int named = 0;
        Matcher reference = REFERENCE.matcher(code);
        while (reference.find()) {
            if (SqlFunctions.isUserCode(references[Integer.parseInt(reference.group(2))])) {
                if (code.indexOf(reference.group(1), start) < lastRead) {
                    return false;
                }
                named++;
            }
        }
        return named == userCode().size();
    }

    private Map<String, Integer> lastUses() {
        Map<String, Integer> positions = new HashMap<>();
        Matcher token = TOKEN.matcher(code);
        while (token.find()) {
            positions.put(token.group(), token.start());
        }
        return positions;
    }
}
