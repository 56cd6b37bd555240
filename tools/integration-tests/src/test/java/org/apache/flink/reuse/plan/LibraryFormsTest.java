package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.it.libraries.Records;
import org.apache.flink.reuse.it.libraries.Releases;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import com.google.protobuf.Api;
import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.DoubleValue;
import com.google.protobuf.Message;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import example.avro.State;
import example.avro.Trip;
import io.jaegertracing.thriftjava.Log;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.util.Utf8;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

import static org.assertj.core.api.Assertions.assertThat;

/** A guard passes a library's record only if the real copy gives the same, in three releases. */
class LibraryFormsTest {
    @ParameterizedTest
    @EnumSource(Releases.class)
    void guardsAgreeWithTheRealCopy(Releases releases) throws Exception {
        assertThat(releases.run(Cases.class)).isEmpty();
    }

    /** Gives the faults. */
    public static final class Cases implements Callable<List<String>> {
        private static final String HALF = "\uD83D";

        private final List<String> faults = new ArrayList<>();
        private final SerializerConfigImpl config = new SerializerConfigImpl();

        @Override
        public List<String> call() throws Exception {
            Records.registerChill(config);
            String text =
                    "{\"a\":[1,2.5,true,null,\"s\",{\"b\":12345678901}],\"c\":1"
                            + "0".repeat(30)
                            + "}";
            passes(Records.treeType(), (ObjectNode) new ObjectMapper().readTree(text));
            fails(Records.treeType(), Records.tree(1).put("bytes", new byte[1]));
            fails(Records.treeType(), new ObjectNode(JsonNodeFactory.instance, new TreeMap<>()));
            fails(Records.treeType(), new ObjectNode(new JsonNodeFactory(true) {}));
            passes(Types.GENERIC(JsonElement.class), com.google.gson.JsonParser.parseString(text));
            fails(Types.GENERIC(JsonElement.class), new JsonPrimitive(new AtomicLong()));
            passes(
                    Types.GENERIC(com.alibaba.fastjson.JSONObject.class),
                    com.alibaba.fastjson.JSON.parseObject(text));
            fails(
                    Types.GENERIC(com.alibaba.fastjson.JSONObject.class),
                    new com.alibaba.fastjson.JSONObject(true));
            passes(
                    Types.GENERIC(com.alibaba.fastjson2.JSONObject.class),
                    com.alibaba.fastjson2.JSON.parseObject(text));
            fails(
                    Types.GENERIC(com.alibaba.fastjson2.JSONObject.class),
                    new com.alibaba.fastjson2.JSONObject().fluentPut("a", new int[1]));
            avro();
            protobuf();
            thrift();
            return faults;
        }

        private void avro() throws Exception {
            Trip full = Records.tripType().createSerializer(config).copy(Records.trip(1));
            full.getTags().put(new Utf8("key"), new Utf8("value"));
            full.getTimes().add(Instant.ofEpochMilli(-1));
            full.setPhoto(ByteBuffer.wrap(new byte[2]));
            passes(Records.tripType(), full);
            List<Consumer<Trip>> changes =
                    List.of(
                            trip -> trip.setStops(new LinkedList<>()),
                            trip ->
                                    trip.setStops(
                                            new GenericData.Array<>(
                                                    0, Schema.createArray(Records.ROUTE))),
                            trip -> trip.setTags(new TreeMap<>()),
                            trip -> ((Utf8) trip.getTags().keySet().iterator().next()).set("other"),
                            trip -> trip.getTimes().add(Instant.ofEpochSecond(0, 1)),
                            trip -> trip.getPhoto().get(),
                            trip -> trip.setDriver(new Utf8("long").setByteLength(1)),
                            trip -> trip.setDriver(new StringBuilder()));
            for (Consumer<Trip> change : changes) {
                Trip trip = Records.tripType().createSerializer(config).copy(full);
                change.accept(trip);
                fails(Records.tripType(), trip);
            }
            GenericRecord route = Records.route(1);
            route.put(
                    "state",
                    new GenericData.EnumSymbol(
                            Records.ROUTE.getField("state").schema().getTypes().get(1), "PAID"));
            passes(Records.routeType(), route);
            route.put("state", new GenericData.EnumSymbol(State.getClassSchema(), "PAID"));
            fails(Records.routeType(), route);
            fails(Records.routeType(), Records.stop(1));
            standIn();
        }

        /** An ArrayList passes for the copy's list, so reading must not tell them apart. */
        private void standIn() {
            Schema schema =
                    org.apache.avro.SchemaBuilder.record("R")
                            .fields()
                            .name("n")
                            .type()
                            .array()
                            .items()
                            .intType()
                            .noDefault()
                            .endRecord();
            TypeSerializer<GenericRecord> serializer =
                    new org.apache.flink.formats.avro.typeutils.GenericRecordAvroTypeInfo(schema)
                            .createSerializer(config);
            List<Integer> list = new ArrayList<>(List.of(1, 2));
            GenericRecord record = new GenericRecordBuilder(schema).set("n", list).build();
            GenericRecord copy = serializer.copy(record);
            Object copied = copy.get("n");
            if (!test(serializer, record)
                    || !test(serializer, copy)
                    || list.hashCode() != copied.hashCode()
                    || !list.toString().equals(copied.toString())) {
                faults.add("an ArrayList cannot stand for a " + copied.getClass());
            }
        }

        private void protobuf() throws Exception {
            passes(
                    Types.GENERIC(Api.class),
                    Records.api(1).toBuilder().setVersion("\uD83D\uDE00").build());
            fails(
                    Types.GENERIC(Api.class),
                    Records.api(1).toBuilder()
                            .addMethods(com.google.protobuf.Method.newBuilder().setName(HALF))
                            .build());
            fails(Types.GENERIC(BytesValue.class), BytesValue.of(ByteString.copyFromUtf8("a")));
            fails(Types.GENERIC(DoubleValue.class), DoubleValue.of(-0.0));
            passes(
                    Types.GENERIC(Struct.class),
                    Struct.newBuilder()
                            .putFields("a", Value.newBuilder().setNumberValue(1).build())
                            .build());
            fails(
                    Types.GENERIC(Struct.class),
                    Struct.newBuilder()
                            .putFields("a", Value.newBuilder().setStringValue(HALF).build())
                            .build());
        }

        private void thrift() throws Exception {
            passes(Types.GENERIC(Log.class), Records.log(1));
            List<Consumer<Log>> changes =
                    List.of(
                            Log::unsetTimestamp,
                            log -> log.fields.get(0).unsetVLong(),
                            log -> log.fields.get(0).setVStr(HALF),
                            log -> log.fields.get(0).setVBinary(new byte[1]),
                            log -> log.setFields(new LinkedList<>()));
            for (Consumer<Log> change : changes) {
                Log log = Records.log(1);
                change.accept(log);
                fails(Types.GENERIC(Log.class), log);
            }
        }

        private <T> void passes(TypeInformation<T> type, T record) throws Exception {
            TypeSerializer<T> serializer = type.createSerializer(config);
            T copy = serializer.copy(record);
            if (!test(serializer, record) || !test(serializer, copy)) {
                faults.add(type + " refuses " + record + " or its copy");
            } else if (!(record instanceof Message
                    ? record.equals(copy)
                    : outline(record).equals(outline(copy)))) {
                faults.add(outline(record) + " differs from its copy " + outline(copy));
            }
        }

        private <T> void fails(TypeInformation<T> type, T record) {
            if (test(type.createSerializer(config), record)) {
                faults.add(type + " passes " + record);
            }
        }

        private boolean test(TypeSerializer<?> serializer, Object record) {
            RecordForm form = new RecordForm(serializer);
            if (form.visibleEffect() != null) {
                faults.add(form.visibleEffect());
            }
            return Guard.of(form, position -> false, new Tripwire(), "a test").test(record);
        }

        /** The classes and values of all that the object holds. */
        private static String outline(Object object) throws IllegalAccessException {
            List<Object> parts = new ArrayList<>();
            if (object == null
                    || object instanceof Schema
                    || object instanceof Enum
                    || object instanceof Utf8) {
                return object == null ? "null" : object.getClass() + " " + object;
            } else if (object instanceof Map<?, ?> map) {
                map.entrySet().stream()
                        .sorted(java.util.Comparator.comparing(entry -> entry.getKey().toString()))
                        .forEach(
                                entry ->
                                        Collections.addAll(
                                                parts, entry.getKey(), entry.getValue()));
            } else if (object instanceof Collection<?> collection) {
                parts.addAll(collection);
            } else if (object instanceof Object[] array) {
                Collections.addAll(parts, array);
            } else if (object.getClass().getClassLoader() == null) {
                return object.getClass() + " " + object;
            } else {
                for (Field field : FieldUtils.getAllFieldsList(object.getClass())) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        parts.add(FieldUtils.readField(field, object, true));
                    }
                }
            }
            StringBuilder text = new StringBuilder(object.getClass().getName()).append('(');
            for (Object part : parts) {
                text.append(outline(part)).append(", ");
            }
            return text.append(')').toString();
        }
    }
}
