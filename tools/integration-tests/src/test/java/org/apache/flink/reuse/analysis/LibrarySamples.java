package org.apache.flink.reuse.analysis;

import org.apache.flink.reuse.it.auto.libraries.LibraryJobs.Tour;
import org.apache.flink.reuse.it.libraries.Records;
import org.apache.flink.util.function.SupplierWithException;

import com.fasterxml.jackson.core.type.TypeReference;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.reflect.TypeToken;
import com.google.protobuf.ByteString;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import example.avro.State;
import example.avro.Stop;
import example.avro.Trip;
import io.jaegertracing.thriftjava.Log;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.util.Utf8;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.thrift.TDeserializer;
import org.apache.thrift.TSerializer;
import org.apache.thrift.protocol.TCompactProtocol;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The receivers and arguments of the trials. Each call of a supplier gives a new object. */
final class LibrarySamples {
    interface Sample extends SupplierWithException<Object, Exception> {}

    private static final String TEXT = Records.text(1);
    private static final String SHADED = "org.apache.flink.shaded.jackson2.";

    private LibrarySamples() {}

    static Map<String, List<Sample>> byLibrary() {
        Map<String, List<Sample>> all = new LinkedHashMap<>();
        all.put("Jackson", jackson("", () -> new TypeReference<List<Tour>>() {}));
        all.put(
                "shaded Jackson",
                jackson(
                        SHADED,
                        () ->
                                new org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.type
                                                .TypeReference<
                                        Map<String, Object>>() {}));
        all.put("Avro", avro());
        all.put("Protobuf", protobuf());
        all.put(
                "Thrift",
                List.of(
                        () -> Records.log(1),
                        () -> new Log(),
                        TSerializer::new,
                        TDeserializer::new,
                        TCompactProtocol.Factory::new,
                        () -> new TSerializer().serialize(Records.log(2))));
        all.put("Gson", gson());
        all.put("fastjson", fastjson(com.alibaba.fastjson.JSON.class));
        all.put("fastjson2", fastjson(com.alibaba.fastjson2.JSON.class));
        return all;
    }

    /** What every library's methods may take. */
    static List<Sample> common() {
        List<Sample> samples = new ArrayList<>();
        for (Object value :
                List.of(
                        "start",
                        "stops",
                        "id",
                        "/stops/0",
                        TEXT,
                        "[" + TEXT + "]",
                        0,
                        1L,
                        (short) 1,
                        1f,
                        1d,
                        true,
                        BigDecimal.TEN,
                        BigInteger.TEN,
                        Tour.class,
                        Object.class)) {
            samples.add(() -> value);
        }
        samples.add(() -> TEXT.getBytes(java.nio.charset.StandardCharsets.UTF_8));
        samples.add(() -> new String[] {"id"});
        samples.add(() -> new ArrayList<>(List.of("id")));
        samples.add(Ignore::new);
        return samples;
    }

    static final class Ignore implements Consumer<Object> {
        @Override
        public void accept(Object item) {}
    }

    private static Object call(Object receiver, String method, Object... arguments)
            throws Exception {
        return MethodUtils.invokeMethod(receiver, method, arguments);
    }

    private static List<Sample> jackson(String prefix, Sample token) {
        String databind = prefix + "com.fasterxml.jackson.databind.";
        Sample mapper =
                () -> Class.forName(databind + "ObjectMapper").getConstructor().newInstance();
        Sample factory = () -> call(mapper.get(), "getNodeFactory");
        List<Sample> samples = new ArrayList<>();
        for (String text :
                List.of(
                        TEXT,
                        "[" + TEXT + ",1]",
                        "\"a\"",
                        "true",
                        "null",
                        "",
                        "7",
                        "12345678901",
                        "1.5",
                        "1" + "0".repeat(30))) {
            samples.add(() -> call(mapper.get(), "readTree", text));
        }
        for (Object number : List.of((short) 1, 1f, BigDecimal.ONE)) {
            samples.add(() -> call(factory.get(), "numberNode", number));
        }
        Collections.addAll(
                samples,
                mapper,
                factory,
                token,
                () -> call(mapper.get(), "readerFor", Tour.class),
                () -> call(mapper.get(), "writer"),
                () -> call(mapper.get(), "readValue", TEXT, Tour.class),
                () -> Class.forName(databind + "DeserializationFeature").getEnumConstants()[0],
                () -> Class.forName(databind + "SerializationFeature").getEnumConstants()[0],
                () ->
                        Class.forName(
                                        prefix
                                                + "com.fasterxml.jackson.annotation.JsonInclude$Include")
                                .getEnumConstants()[0]);
        if (!prefix.isEmpty()) {
            samples.add(
                    () ->
                            Class.forName(prefix + "com.fasterxml.jackson.datatype.jdk8.Jdk8Module")
                                    .getConstructor()
                                    .newInstance());
        }
        return samples;
    }

    private static List<Sample> avro() {
        Sample bytes =
                () -> {
                    ByteArrayOutputStream out = new ByteArrayOutputStream();
                    new GenericDatumWriter<>(Records.STOP)
                            .write(
                                    Records.stop(1),
                                    EncoderFactory.get().directBinaryEncoder(out, null));
                    return out.toByteArray();
                };
        return List.of(
                () -> Records.route(1),
                () -> Records.trip(1),
                () -> Records.stop(1),
                () -> Records.route(1).get("stops"),
                () -> new Utf8("text"),
                () -> new GenericData.EnumSymbol(State.getClassSchema(), "OPEN"),
                () -> new Schema.Parser().parse(Records.STOP.toString()),
                () -> ownSchema().getField("stops").schema(),
                () -> ownSchema().getField("tags").schema(),
                () -> ownSchema().getField("driver").schema(),
                () -> ownSchema().getFields().get(0),
                () -> "name",
                () -> Records.STOP.toString(),
                Schema.Parser::new,
                GenericData::new,
                SpecificData::new,
                DecoderFactory::get,
                () -> new GenericRecordBuilder(Records.STOP),
                Stop::newBuilder,
                () -> new GenericDatumReader<>(Records.STOP),
                () -> new SpecificDatumReader<>(Stop.class),
                () -> new GenericDatumWriter<>(Records.STOP),
                Trip::getDecoder,
                Trip::getEncoder,
                () -> DecoderFactory.get().binaryDecoder((byte[]) bytes.get(), null),
                () -> EncoderFactory.get().directBinaryEncoder(new ByteArrayOutputStream(), null),
                () -> Records.trip(1).toByteBuffer(),
                () -> Records.trip(1).toByteBuffer().array(),
                () -> Stop.class,
                () -> null);
    }

    /** Some of the methods change a schema. */
    private static Schema ownSchema() {
        return new Schema.Parser().parse(Trip.getClassSchema().toString());
    }

    private static List<Sample> protobuf() {
        Sample struct =
                () ->
                        Struct.newBuilder()
                                .putFields("id", Value.newBuilder().setNumberValue(1).build());
        return List.of(
                () -> Records.api(1),
                () -> Records.api(1).toBuilder(),
                () -> Records.api(1).getMethods(0),
                () -> Records.api(1).getMethods(0).toBuilder(),
                () -> Records.api(1).toByteArray(),
                () -> Records.api(1).toByteString(),
                () -> ByteString.copyFromUtf8("text"),
                struct,
                () -> ((Struct.Builder) struct.get()).build(),
                () -> Value.newBuilder().setStringValue("text"),
                () -> Value.getDefaultInstance(),
                () -> com.google.protobuf.FloatValue.newBuilder());
    }

    private static List<Sample> gson() {
        return List.of(
                () -> com.google.gson.JsonParser.parseString(TEXT),
                () -> com.google.gson.JsonParser.parseString("[" + TEXT + "]"),
                () -> com.google.gson.JsonParser.parseString("[1]"),
                () -> com.google.gson.JsonParser.parseString("1"),
                () -> JsonNull.INSTANCE,
                Gson::new,
                GsonBuilder::new,
                () -> com.google.gson.JsonParser.class.getConstructor().newInstance(),
                () -> new Gson().fromJson(TEXT, Tour.class),
                () -> new TypeToken<List<Tour>>() {},
                () -> "yyyy");
    }

    private static List<Sample> fastjson(Class<?> json) {
        return List.of(
                () -> json.getMethod("parse", String.class).invoke(null, TEXT),
                () -> json.getMethod("parse", String.class).invoke(null, "[" + TEXT + "]"),
                () -> json.getMethod("parse", String.class).invoke(null, "[[1]]"),
                () ->
                        json.getMethod("parse", String.class)
                                .invoke(null, "{\"id\":\"{}\",\"stops\":\"[1]\"}"),
                () -> new com.alibaba.fastjson2.JSONWriter.Feature[0]);
    }
}
