package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.formats.avro.typeutils.GenericRecordAvroTypeInfo;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.BoxedWrapperRowData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.types.Row;

import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.NORMALISATION;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;

/**
 * New records and reading consumers, where the copy by Flink's own serializers changes the value.
 */
public final class Normalisations {
    private Normalisations() {}

    @Breach(NORMALISATION)
    public static DataStream<String> transientField(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Cached().remember("set")) // hazard
                .map(cached -> "memo " + cached.memo);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> transientFieldOnALaterRecord(StreamExecutionEnvironment env) {
        return ids(env).map(id -> id < 3 ? new Cached() : new Cached().remember("set")) // hazard
                .map(cached -> "memo " + cached.memo);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> transientFieldSetMidChain(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Cached())
                .filter(cached -> cached.remember("set") != null) // hazard
                .map(cached -> "memo " + cached.memo);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> transientFieldDeepInside(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id ->
                                Tuple1.of(
                                        new Cached[] {
                                            new Cached(), new Cached().remember("set")
                                        }), // hazard
                        Types.<Tuple1<Cached[]>>TUPLE(Types.OBJECT_ARRAY(Types.POJO(Cached.class))))
                .map(tuple -> "memo " + tuple.f0[1].memo);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> transientFieldWithInitialiser(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Budgeted budgeted = new Budgeted();
                            budgeted.retries = 0; // hazard
                            return budgeted;
                        })
                .map(budgeted -> "retries " + budgeted.retries);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> transientNegativeZero(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Cached cached = new Cached();
                            cached.weight = -0.0; // hazard
                            return cached;
                        })
                .map(cached -> "weight " + cached.weight);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> transientCollection(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Noted noted = new Noted();
                            noted.notes.add("seen"); // hazard
                            return noted;
                        })
                .map(noted -> "notes " + noted.notes);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> constructorThatCounts(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Numbered()) // hazard
                .map(numbered -> "made " + Numbered.made);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> compactConstructor(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Prefixed("n" + id)) // hazard
                .map(prefixed -> prefixed.name());
    }

    @Breach(NORMALISATION)
    public static DataStream<String> constructorThatSwapsComponents(
            StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Swapped("a", "b")) // hazard
                .map(swapped -> swapped.first());
    }

    @Breach(NORMALISATION)
    public static DataStream<String> immutableList(StreamExecutionEnvironment env) {
        return ids(env).map(id -> List.of(id), Types.LIST(Types.LONG)) // hazard
                .map(list -> attempt(() -> list.add(0L)));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> listClass(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> (List<Long>) new LinkedList<Long>(), Types.LIST(Types.LONG)) // hazard
                .map(list -> "array list " + (list instanceof ArrayList));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> immutableListRejectsNullQuery(StreamExecutionEnvironment env) {
        return ids(env).map(id -> List.of(id), Types.LIST(Types.LONG)) // hazard
                .map(list -> attempt(() -> list.contains(null)));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> mapWithComparator(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Map<String, Long> map =
                                    new TreeMap<>(String.CASE_INSENSITIVE_ORDER); // hazard
                            map.put("Key", id);
                            return map;
                        },
                        Types.MAP(Types.STRING, Types.LONG))
                .map(map -> "found " + map.get("KEY"));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> mapKeyChangedAfterInsertion(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Map<Tuple1<Long>, Long> map = new HashMap<>();
                            Tuple1<Long> key = Tuple1.of(0L);
                            map.put(key, id);
                            key.f0 = 1L; // hazard
                            return map;
                        },
                        Types.MAP(Types.<Tuple1<Long>>TUPLE(Types.LONG), Types.LONG))
                .map(map -> "found " + map.get(Tuple1.of(1L)));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> tupleSubclass(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> (Tuple1<Long>) new Named(id),
                        Types.<Tuple1<Long>>TUPLE(Types.LONG)) // hazard
                .map(tuple -> tuple.toString());
    }

    @Breach(NORMALISATION)
    public static DataStream<String> arrayOfASubclass(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> (Item[]) new HiddenTargets.Restless[1], // hazard
                        Types.OBJECT_ARRAY(Types.POJO(Item.class)))
                .map(items -> attempt(() -> items[0] = new Item()));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> positionalRowGainsNames(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> Row.of(id), Types.ROW_NAMED(new String[] {"a"}, Types.LONG)) // hazard
                .map(row -> attempt(() -> row.getField("a")));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> positionalRowGainsDefaultNames(
            StreamExecutionEnvironment env) {
        return ids(env).map(id -> Row.of(id), Types.ROW(Types.LONG)) // hazard
                .map(row -> "names " + row.getFieldNames(true));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> rowGainsOtherNames(StreamExecutionEnvironment env) {
        return ids(env).map(id -> Row.of(id), Types.ROW_NAMED(new String[] {"a"}, Types.LONG))
                .rebalance()
                .map(row -> row, Types.ROW_NAMED(new String[] {"b"}, Types.LONG)) // hazard
                .map(row -> attempt(() -> row.getField("b")));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> oneRowGainsTwoNames(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Row row = Row.of(id);
                            return Tuple2.of(new Row[] {row, row}, row); // hazard
                        },
                        Types.<Tuple2<Row[], Row>>TUPLE(
                                Types.OBJECT_ARRAY(Types.ROW_NAMED(new String[] {"a"}, Types.LONG)),
                                Types.ROW_NAMED(new String[] {"b"}, Types.LONG)))
                .map(both -> both.f0[0].getFieldNames(true) + " " + both.f1.getFieldNames(true));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> repeatedRowGainsOtherNamesInEachBranch(
            StreamExecutionEnvironment env) {
        DataStream<Row[]> rows =
                ids(env).map(
                                id -> {
                                    Row row = Row.of(id);
                                    return new Row[] {row, row};
                                },
                                Types.OBJECT_ARRAY(
                                        Types.ROW_NAMED(new String[] {"a"}, Types.LONG)));
        DataStream<String> renamed =
                rows.map(
                                same -> same, // hazard
                                Types.OBJECT_ARRAY(Types.ROW_NAMED(new String[] {"b"}, Types.LONG)))
                        .map(same -> "first " + same[0].getFieldNames(true));
        return renamed.union(rows.map(same -> "second " + same[1].getFieldNames(true)));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> dateSubclass(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> (Date) new Timestamp(id), TypeInformation.of(Date.class)) // hazard
                .map(date -> "timestamp " + (date instanceof Timestamp));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> boxedRowData(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            BoxedWrapperRowData row = new BoxedWrapperRowData(1); // hazard
                            row.setLong(0, id);
                            return (RowData) row;
                        },
                        InternalTypeInfo.ofFields(new BigIntType()))
                .map(row -> "generic " + (row instanceof GenericRowData));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> joinedRowData(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id ->
                                (RowData)
                                        new JoinedRowData(
                                                GenericRowData.of(id),
                                                GenericRowData.of()), // hazard
                        InternalTypeInfo.ofFields(new BigIntType()))
                .map(row -> "generic " + (row instanceof GenericRowData));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> avroList(StreamExecutionEnvironment env) {
        Schema schema =
                SchemaBuilder.record("R")
                        .fields()
                        .name("ids")
                        .type()
                        .array()
                        .items()
                        .longType()
                        .noDefault()
                        .endRecord();
        return ids(env).map(
                        id -> {
                            GenericRecord record = new GenericData.Record(schema);
                            record.put(0, new ArrayList<>(List.of(id))); // hazard
                            return record;
                        },
                        new GenericRecordAvroTypeInfo(schema))
                .map(record -> "avro " + (record.get(0) instanceof GenericData.Array));
    }

    private static String attempt(Supplier<Object> action) {
        try {
            return "gave " + action.get();
        } catch (RuntimeException e) {
            return "failed";
        }
    }

    public static class Cached {
        public long id;
        transient String memo;
        transient double weight;

        Cached remember(String text) {
            memo = text;
            return this;
        }
    }

    public static class Budgeted {
        public long id;
        transient int retries = 3;
    }

    public static class Noted {
        public long id;
        final transient List<String> notes = new ArrayList<>();
    }

    public static class Numbered {
        static int made;

        public long id;

        public Numbered() {
            made++;
        }
    }

    public record Prefixed(String name) {
        public Prefixed {
            name = "x" + name;
        }
    }

    public record Swapped(String first, String second) {
        public Swapped(String first, String second) {
            this.first = second;
            this.second = first;
        }
    }

    public static class Named extends Tuple1<Long> {
        Named(long id) {
            super(id);
        }

        @Override
        public String toString() {
            return "named " + f0;
        }
    }
}
