package org.apache.flink.reuse.explain;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What would remove a copy, by the phrases in its reason. */
final class Remedies {
    private static final String LAST_RESORT =
            "check the edge with pipeline.object-reuse.audit, then vouch for it in"
                    + " pipeline.object-reuse.overrides";

    /** Reasons that stand alone. The first that matches gives the remedy. */
    private static final Map<Pattern, String> WHOLE = new LinkedHashMap<>();

    /** A clash has a side that holds on to the record, and one that needs it. Either can yield. */
    private static final Map<Pattern, String> HOLDER = new LinkedHashMap<>();

    private static final Map<Pattern, String> USER = new LinkedHashMap<>();

    static {
        add(WHOLE, "^the audit is on", "turn pipeline.object-reuse.audit off");
        add(
                WHOLE,
                "object-reuse.overrides|^an override",
                "take it out of pipeline.object-reuse.overrides");
        add(WHOLE, "^the mode is", "use another mode; explain --mode AUTO shows what that drops");
        addSql();
        add(WHOLE, "sets a transient field", "remove the initialiser from the transient field");
        add(
                WHOLE,
                "can be noticed: .*(constructor|<init>)",
                "take the effect out of the constructor");
        add(
                WHOLE,
                "can be noticed: .*Kryo",
                "give the type Flink's own serializers: a POJO, with @TypeInfo for its lists and maps");
        add(
                WHOLE,
                "can be noticed",
                "use a POJO, record, tuple or Row with Flink's own serializers, or " + LAST_RESORT);
        add(WHOLE, "the copy makes a new", "compare these values with equals");
        add(
                HOLDER,
                "again after emitting",
                "read what you need before collect, and emit each object once");
        add(
                HOLDER,
                "after it was emitted",
                "take the watermark from the timestamp, not from the event");
        add(HOLDER, "twice in one record", "put no object into two places of a record");
        add(HOLDER, "later branch|several chained consumers", "make this the last branch");
        add(
                HOLDER,
                "(?<!Flink) emits an object|, and .*keeps it in|its function holds",
                "emit a new object per record");
        add(HOLDER, "heap state", "use the RocksDB state backend");
        add(
                USER,
                "writes its field|changes it\\b",
                "build a new record instead of changing the input");
        add(USER, "its identity", "compare with equals");
        add(USER, "hands it to|calls .* unknown", "pass unknown methods only strings and numbers");
        add(USER, "keeps it in .*, and ", "keep values from the input instead of the input itself");
        add(USER, "hands its input to a function", "have the function only read its input");
    }

    private Remedies() {}

    /** The audit does not watch SQL's rows, and no override hands one to a sink. */
    private static void addSql() {
        String lastResort =
                "set pipeline.object-reuse to DEFAULT if the job's functions and connectors keep"
                        + " its contract";
        add(WHOLE, "a binary column to a function", "have eval only read its byte arrays");
        add(WHOLE, "whose eval takes more", "give eval only strings, numbers and times");
        add(WHOLE, "may emit in finish or close", "do not override finish or close");
        add(
                WHOLE,
                "\\.eval .* still needs its input",
                "have the function write no static and call only known code, or " + lastResort);
        add(WHOLE, "makes the record anew", "have its constructor and accessors only move values");
        add(WHOLE, "does more than return a field", "have the getter only return its field");
        add(WHOLE, "RAW (column|value)", "declare a structured type instead of RAW");
        add(WHOLE, "trims and pads", "set table.exec.sink.type-length-enforcer to IGNORE");
        add(WHOLE, "a legacy conversion", "use toDataStream or toChangelogStream");
        add(WHOLE, "in a computed column", "give the watermark expression a computed column");
        add(WHOLE, "not from lib/", "leave flink-table-runtime out of the job's jar");
        add(
                WHOLE,
                "without converting it|rounds and re-encodes|to SQL's form and back",
                "leave that column out or cast it to STRING, or " + lastResort);
        add(
                WHOLE,
                "while object reuse is off|still needs its input|may keep rows|of the job's$"
                        + "|to Kafka's producer|generated code that",
                lastResort);
    }

    private static void add(Map<Pattern, String> table, String phrase, String remedy) {
        table.put(Pattern.compile(phrase), remedy);
    }

    static String of(String reason, boolean isNeeded) {
        List<String> remedies = new ArrayList<>();
        addFirstMatch(WHOLE, reason, remedies);
        if (remedies.isEmpty()) {
            addFirstMatch(HOLDER, reason, remedies);
            addFirstMatch(USER, reason, remedies);
        }
        return remedies.isEmpty()
                ? (isNeeded ? "copy the record in one of these two functions" : LAST_RESORT)
                : String.join(", or ", remedies);
    }

    private static void addFirstMatch(Map<Pattern, String> table, String reason, List<String> to) {
        table.keySet().stream()
                .filter(phrase -> phrase.matcher(reason).find())
                .findFirst()
                .ifPresent(phrase -> to.add(table.get(phrase)));
    }
}
