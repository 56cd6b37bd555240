package org.apache.flink.reuse.it.auto.jobs;

import org.apache.flink.api.common.accumulators.IntCounter;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Log ETL: regular expressions, maps, rows, tuples and a class that is no POJO. */
public final class LogJobs {
    private static final Logger LOG = LoggerFactory.getLogger(LogJobs.class);
    private static final DateTimeFormatter HOUR =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH").withZone(ZoneOffset.UTC);

    private LogJobs() {}

    public static DataStream<String> wordCount(StreamExecutionEnvironment env) {
        return lines(env)
                .flatMap(new Tokenizer())
                .filter(word -> word.f0.length() > 3)
                .keyBy(word -> word.f0)
                .sum(1)
                .map(Tuple2::toString);
    }

    public static DataStream<String> scrubSecrets(StreamExecutionEnvironment env) {
        return entries(env)
                .filter(entry -> !"DEBUG".equals(entry.level))
                .map(
                        entry -> {
                            entry.fields.remove("token");
                            entry.fields.putIfAbsent("env", "prod");
                            return entry;
                        })
                .map(entry -> HOUR.format(entry.time) + " " + new TreeMap<>(entry.fields));
    }

    public static DataStream<String> toRows(StreamExecutionEnvironment env) {
        TypeInformation<Row> type =
                Types.ROW_NAMED(
                        new String[] {"level", "service", "millis"},
                        Types.STRING,
                        Types.STRING,
                        Types.INT);
        return entries(env)
                .map(
                        entry ->
                                Row.of(
                                        entry.level,
                                        entry.service,
                                        Integer.valueOf(entry.fields.getOrDefault("ms", "0"))))
                .returns(type)
                .filter(row -> (Integer) row.getField(2) > 10)
                .map(
                        row -> {
                            row.setField(1, row.getField(1).toString().toUpperCase(Locale.ROOT));
                            return row;
                        })
                .returns(type)
                .map(Row::toString);
    }

    public static DataStream<String> csvColumns(StreamExecutionEnvironment env) {
        return env.fromData("1,ann,34", "2,bob,", "3,cy,51", "4,di,17")
                .map(line -> line.split(",", -1))
                .returns(Types.OBJECT_ARRAY(Types.STRING))
                .filter(columns -> !columns[2].isEmpty())
                .map(
                        columns ->
                                Tuple3.of(
                                        Long.parseLong(columns[0]),
                                        columns[1],
                                        Integer.parseInt(columns[2])))
                .returns(Types.TUPLE(Types.LONG, Types.STRING, Types.INT))
                .filter(person -> person.f2 >= 18)
                .<Tuple2<String, Integer>>project(1, 2)
                .map(person -> person.f0 + ":" + person.f1);
    }

    public static DataStream<String> keyValueMaps(StreamExecutionEnvironment env) {
        return lines(env)
                .map(LogJobs::keyValues)
                .returns(Types.MAP(Types.STRING, Types.STRING))
                .filter(fields -> fields.containsKey("user"))
                .map(
                        fields ->
                                fields.entrySet().stream()
                                        .filter(field -> !field.getKey().equals("token"))
                                        .map(field -> field.getKey() + ":" + field.getValue())
                                        .sorted()
                                        .collect(Collectors.joining(",", "{", "}")));
    }

    public static DataStream<String> incidents(StreamExecutionEnvironment env) {
        return entries(env)
                .filter(entry -> entry.level.equals("ERROR") || entry.level.equals("WARN"))
                .map(
                        entry ->
                                new Incident(
                                        entry.service,
                                        switch (entry.level) {
                                            case "ERROR" -> 1;
                                            case "WARN" -> 2;
                                            default -> 3;
                                        }))
                .filter(Incident::pages)
                .map(incident -> "page the owner of " + incident.getService());
    }

    public static DataStream<String> tokenLists(StreamExecutionEnvironment env) {
        return lines(env)
                .map(line -> Arrays.asList(line.split(" ")))
                .returns(Types.LIST(Types.STRING))
                .filter(tokens -> tokens.size() > 3)
                .map(
                        (List<String> tokens) ->
                                tokens.stream()
                                        .skip(1)
                                        .filter(token -> !token.contains("="))
                                        .collect(Collectors.toList()))
                .returns(Types.LIST(Types.STRING))
                .map(tokens -> String.join("|", tokens));
    }

    private static Map<String, String> keyValues(String text) {
        Map<String, String> fields = new HashMap<>();
        for (String pair : text.split(" ")) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                fields.put(pair.substring(0, equals), pair.substring(equals + 1));
            }
        }
        return fields;
    }

    private static DataStream<String> lines(StreamExecutionEnvironment env) {
        return env.fromData(
                "2024-03-01T10:00:00Z INFO shop user=ann ms=12 token=a1",
                "2024-03-01T10:20:00Z DEBUG shop ms=1",
                "garbled",
                "yesterday WARN shop ms=3",
                "2024-03-01T11:05:00Z ERROR billing user=bob ms=950",
                "2024-03-01T11:06:00Z WARN billing user=ann ms=400 env=test");
    }

    private static DataStream<LogEntry> entries(StreamExecutionEnvironment env) {
        return lines(env).flatMap(new ParseEntry());
    }

    static class Tokenizer implements FlatMapFunction<String, Tuple2<String, Integer>> {
        @Override
        public void flatMap(String line, Collector<Tuple2<String, Integer>> out) {
            for (String word : line.toLowerCase(Locale.ROOT).split("\\W+")) {
                if (!word.isEmpty()) {
                    out.collect(new Tuple2<>(word, 1));
                }
            }
        }
    }

    static class ParseEntry extends RichFlatMapFunction<String, LogEntry> {
        private static final Pattern LINE = Pattern.compile("(\\S+) (\\w+) (\\w+) (.*)");

        private final IntCounter malformed = new IntCounter();

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().addAccumulator("malformed", malformed);
        }

        @Override
        public void flatMap(String line, Collector<LogEntry> out) {
            Matcher matcher = LINE.matcher(line);
            if (!matcher.matches()) {
                malformed.add(1);
                return;
            }
            try {
                LogEntry entry = new LogEntry();
                entry.time = Instant.parse(matcher.group(1));
                entry.level = matcher.group(2);
                entry.service = matcher.group(3);
                entry.fields = keyValues(matcher.group(4));
                out.collect(entry);
            } catch (DateTimeParseException e) {
                LOG.warn("Skipping line: {}", line, e);
                malformed.add(1);
            }
        }
    }

    public static class LogEntry {
        public Instant time;
        public String level;
        public String service;
        public Map<String, String> fields;
    }

    public static class Incident {
        private final String service;
        private final int priority;

        public Incident(String service, int priority) {
            this.service = service;
            this.priority = priority;
        }

        public String getService() {
            return service;
        }

        public boolean pages() {
            return priority == 1;
        }
    }
}
