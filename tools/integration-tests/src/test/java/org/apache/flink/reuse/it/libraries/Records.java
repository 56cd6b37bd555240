package org.apache.flink.reuse.it.libraries;

import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.formats.avro.typeutils.AvroTypeInfo;
import org.apache.flink.formats.avro.typeutils.GenericRecordAvroTypeInfo;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.protobuf.Api;
import com.google.protobuf.Message;
import com.google.protobuf.Method;
import com.twitter.chill.protobuf.ProtobufSerializer;
import com.twitter.chill.thrift.TBaseSerializer;
import example.avro.State;
import example.avro.Stop;
import example.avro.Trip;
import io.jaegertracing.thriftjava.Log;
import io.jaegertracing.thriftjava.Tag;
import io.jaegertracing.thriftjava.TagType;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.apache.thrift.TBase;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** A new record of each library, with a nested object and a list. */
public final class Records {
    public static final Schema STOP = Stop.getClassSchema();
    public static final Schema ROUTE =
            new Schema.Parser()
                    .parse(
                            """
                            {"type": "record", "name": "Route", "fields": [
                              {"name": "id", "type": "long"},
                              {"name": "driver", "type": "string"},
                              {"name": "start", "type": %s},
                              {"name": "stops", "type": {"type": "array", "items": "example.avro.Stop"}},
                              {"name": "state", "type": ["null",
                                {"type": "enum", "name": "State", "symbols": ["OPEN", "PAID"]}]}]}
                            """
                                    .formatted(STOP));

    /** It warns of each lone surrogate, and the tests write many. */
    private static final Logger PROTOBUF_LOG = Logger.getLogger("com.google.protobuf");

    static {
        PROTOBUF_LOG.setLevel(Level.SEVERE);
    }

    private Records() {}

    /** As Flink's manual has it. */
    public static void registerChill(SerializerConfig config) {
        config.addDefaultKryoSerializer(Message.class, ProtobufSerializer.class);
        config.addDefaultKryoSerializer(TBase.class, TBaseSerializer.class);
    }

    public static TypeInformation<Trip> tripType() {
        return new AvroTypeInfo<>(Trip.class);
    }

    public static TypeInformation<GenericRecord> routeType() {
        return new GenericRecordAvroTypeInfo(ROUTE);
    }

    public static TypeInformation<ObjectNode> treeType() {
        return Types.GENERIC(ObjectNode.class);
    }

    public static String text(long id) {
        return "{\"id\":" + id + ",\"start\":{\"minutes\":1},\"stops\":[{\"minutes\":2}]}";
    }

    public static ObjectNode tree(long id) {
        ObjectNode tree = JsonNodeFactory.instance.objectNode().put("id", id);
        tree.putObject("start").put("minutes", 1);
        tree.putArray("stops").addObject().put("minutes", 2);
        return tree;
    }

    public static JsonObject gsonTree(long id) {
        JsonObject tree = new JsonObject();
        tree.addProperty("id", id);
        tree.add("start", new JsonObject());
        tree.add("stops", new JsonArray());
        tree.getAsJsonArray("stops").add(new JsonObject());
        return tree;
    }

    public static Trip trip(long id) {
        List<Stop> stops = new ArrayList<>();
        stops.add(new Stop("pier", 2));
        return new Trip(
                id,
                "Ada",
                new Stop("depot", 1),
                stops,
                new HashMap<>(),
                State.OPEN,
                new ArrayList<>(),
                null);
    }

    public static GenericRecord stop(int minutes) {
        GenericRecord stop = new GenericData.Record(STOP);
        stop.put("name", new Utf8("pier"));
        stop.put("minutes", minutes);
        return stop;
    }

    public static GenericRecord route(long id) {
        List<GenericRecord> stops = new GenericData.Array<>(1, ROUTE.getField("stops").schema());
        stops.add(stop(2));
        GenericRecord route = new GenericData.Record(ROUTE);
        route.put("id", id);
        route.put("driver", "Ada");
        route.put("start", stop(1));
        route.put("stops", stops);
        return route;
    }

    public static Api api(long id) {
        return Api.newBuilder()
                .setName("api " + id)
                .addMethods(Method.newBuilder().setName("call"))
                .build();
    }

    public static Log log(long id) {
        Log log = new Log(id, new ArrayList<>());
        log.addToFields(new Tag("minutes", TagType.LONG).setVLong(2));
        return log;
    }
}
