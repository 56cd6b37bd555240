package org.apache.flink.reuse.it.auto.libraries;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.formats.avro.AvroDeserializationSchema;
import org.apache.flink.reuse.it.auto.libraries.Parts.Box;
import org.apache.flink.reuse.it.libraries.Records;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.jackson.JacksonMapperFactory;

import com.alibaba.fastjson.JSON;
import com.alibaba.fastjson.JSONObject;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.protobuf.Api;
import example.avro.State;
import example.avro.Stop;
import example.avro.Trip;
import io.jaegertracing.thriftjava.Log;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.thrift.TDeserializer;
import org.apache.thrift.TSerializer;
import org.apache.thrift.protocol.TCompactProtocol;

import java.io.IOException;
import java.util.List;

import static org.apache.flink.reuse.it.auto.libraries.Parts.ids;
import static org.apache.flink.reuse.it.auto.libraries.Parts.previous;

/** Ordinary jobs that parse, change and print libraries' records. None needs a copy. */
public final class LibraryJobs {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().configure(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, false);
    private static final Gson GSON = new GsonBuilder().serializeNulls().create();

    private LibraryJobs() {}

    public static DataStream<String> jacksonTree(StreamExecutionEnvironment env) {
        return texts(env)
                .map(text -> (ObjectNode) MAPPER.readTree(text), Records.treeType())
                .filter(tree -> tree.path("start").path("minutes").asInt() > 0)
                .map(
                        tree -> {
                            for (JsonNode stop : tree.get("stops")) {
                                ((ObjectNode) stop).put("late", stop.get("minutes").asLong() > 1);
                            }
                            return tree;
                        },
                        Records.treeType())
                .map(tree -> MAPPER.writeValueAsString(tree));
    }

    public static DataStream<String> shadedJacksonTree(StreamExecutionEnvironment env) {
        return texts(env)
                .map(text -> JacksonMapperFactory.createObjectMapper().readTree(text))
                .filter(tree -> tree.has("id"))
                .map(tree -> tree.at("/stops/0").toString());
    }

    public static DataStream<String> jacksonBinding(StreamExecutionEnvironment env) {
        return changeAndPrint(texts(env).map(new Parse()));
    }

    public static DataStream<String> jacksonBindingOfAList(StreamExecutionEnvironment env) {
        return texts(env)
                .map(
                        text ->
                                MAPPER.readValue(
                                                "[" + text + "]",
                                                new TypeReference<List<Tour>>() {})
                                        .get(0),
                        Types.POJO(Tour.class))
                .map(tour -> "id " + ++tour.id);
    }

    public static DataStream<String> jacksonPrintsABorrowedRecord(StreamExecutionEnvironment env) {
        Box<Tour> box = new Box<>();
        return ids(env).map(
                        id -> {
                            box.value = box.value == null ? new Tour() : box.value;
                            box.value.id = id;
                            return box.value;
                        })
                .map(tour -> MAPPER.writeValueAsString(tour));
    }

    public static DataStream<String> gsonBinding(StreamExecutionEnvironment env) {
        return changeAndPrint(texts(env).map(text -> GSON.fromJson(text, Tour.class)));
    }

    public static DataStream<String> gsonTree(StreamExecutionEnvironment env) {
        return texts(env)
                .map(
                        text -> com.google.gson.JsonParser.parseString(text).getAsJsonObject(),
                        Types.GENERIC(JsonObject.class))
                .filter(tree -> tree.get("id").getAsLong() > 1)
                .map(
                        tree -> {
                            tree.getAsJsonObject("start").addProperty("late", true);
                            return tree;
                        },
                        Types.GENERIC(JsonObject.class))
                .map(tree -> GSON.toJson(tree));
    }

    public static DataStream<String> fastjsonTree(StreamExecutionEnvironment env) {
        return texts(env)
                .map(JSON::parseObject, Types.GENERIC(JSONObject.class))
                .filter(tree -> tree.getJSONObject("start").getLong("minutes") > 0)
                .map(tree -> tree.fluentPut("late", true), Types.GENERIC(JSONObject.class))
                .map(tree -> tree.getString("id") + tree.getJSONArray("stops").toJSONString());
    }

    public static DataStream<String> fastjson2Tree(StreamExecutionEnvironment env) {
        TypeInformation<com.alibaba.fastjson2.JSONObject> type =
                Types.GENERIC(com.alibaba.fastjson2.JSONObject.class);
        return texts(env)
                .map(text -> com.alibaba.fastjson2.JSON.parseObject(text), type)
                .filter(tree -> tree.getJSONObject("start").getIntValue("minutes") > 0)
                .map(tree -> tree.fluentPut("late", true), type)
                .map(tree -> tree.toJSONString());
    }

    public static DataStream<String> avroSpecific(StreamExecutionEnvironment env) {
        return changeAndShow(ids(env).map(Records::trip, Records.tripType()));
    }

    public static DataStream<String> avroBuilder(StreamExecutionEnvironment env) {
        return changeAndShow(
                ids(env).map(
                                id ->
                                        Trip.newBuilder()
                                                .setId(id)
                                                .setStart(Stop.newBuilder().build())
                                                .build(),
                                Records.tripType()));
    }

    public static DataStream<String> avroFromBytes(StreamExecutionEnvironment env) {
        AvroDeserializationSchema<Trip> schema = AvroDeserializationSchema.forSpecific(Trip.class);
        return changeAndShow(
                ids(env).map(
                                id ->
                                        org.apache.flink.formats.avro.AvroSerializationSchema
                                                .forSpecific(Trip.class)
                                                .serialize(Records.trip(id)))
                        .rebalance()
                        .map(bytes -> schema.deserialize(bytes), Records.tripType()));
    }

    public static DataStream<String> avroGeneric(StreamExecutionEnvironment env) {
        return ids(env).map(Records::route, Records.routeType())
                .filter(route -> (Long) route.get("id") > 1)
                .map(
                        route -> {
                            route.put("driver", route.get("driver") + "!");
                            return route;
                        },
                        Records.routeType())
                .map(route -> route.toString());
    }

    public static DataStream<String> avroGenericBuilder(StreamExecutionEnvironment env) {
        return ids(env).<GenericRecord>map(
                        id -> new GenericRecordBuilder(Records.STOP).set("minutes", 3).build(),
                        new org.apache.flink.formats.avro.typeutils.GenericRecordAvroTypeInfo(
                                Records.STOP))
                .map(stop -> stop.get("name").toString());
    }

    public static DataStream<String> protobuf(StreamExecutionEnvironment env) {
        return previous(
                ids(env).map(
                                id -> Api.parseFrom(Records.api(id).toByteArray()),
                                Types.GENERIC(Api.class))
                        .filter(
                                api ->
                                        api.getMethodsList().stream()
                                                .anyMatch(method -> !method.getName().isEmpty()))
                        .map(
                                api ->
                                        api.toBuilder()
                                                .setVersion("v" + api.getMethodsCount())
                                                .build(),
                                Types.GENERIC(Api.class)));
    }

    public static DataStream<String> thrift(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Log log = new Log();
                            new TDeserializer()
                                    .deserialize(log, new TSerializer().serialize(Records.log(id)));
                            return log;
                        },
                        Types.GENERIC(Log.class))
                .map(
                        log -> log.setTimestamp(log.getTimestamp() + log.getFieldsSize()),
                        Types.GENERIC(Log.class))
                .map(
                        log ->
                                "bytes "
                                        + new TSerializer(new TCompactProtocol.Factory())
                                                .serialize(log)
                                                .length);
    }

    private static DataStream<String> texts(StreamExecutionEnvironment env) {
        return ids(env).map(Records::text);
    }

    private static DataStream<String> changeAndPrint(DataStream<Tour> tours) {
        return tours.map(
                        tour -> {
                            tour.getStart().minutes += tour.id++;
                            tour.stops.forEach(stop -> stop.minutes++);
                            return tour;
                        })
                .map(tour -> MAPPER.writeValueAsString(tour));
    }

    private static DataStream<String> changeAndShow(DataStream<Trip> trips) {
        return trips.filter(trip -> trip.getId() > 1)
                .map(
                        trip -> {
                            for (Stop stop : trip.getStops()) {
                                trip.setId(trip.getId() + stop.getMinutes());
                            }
                            trip.setState(State.PAID);
                            return trip;
                        },
                        Records.tripType())
                .map(trip -> trip.toString());
    }

    private static final class Parse extends RichMapFunction<String, Tour> {
        private transient ObjectMapper mapper;

        @Override
        public void open(OpenContext context) {
            mapper = new ObjectMapper();
        }

        @Override
        public Tour map(String text) throws IOException {
            return mapper.readValue(text, Tour.class);
        }
    }

    public static class Tour {
        @JsonProperty("id")
        public long id;

        public List<Halt> stops;
        private Halt start;

        public Halt getStart() {
            return start;
        }

        public void setStart(Halt start) {
            this.start = start;
        }
    }

    public static class Halt {
        public long minutes;
    }
}
