package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.formats.avro.typeutils.AvroTypeInfo;
import org.apache.flink.formats.avro.typeutils.GenericRecordAvroTypeInfo;
import org.apache.flink.reuse.it.auto.libraries.LibraryJobs.Halt;
import org.apache.flink.reuse.it.auto.libraries.LibraryJobs.Tour;
import org.apache.flink.reuse.it.libraries.Records;

import com.google.gson.JsonObject;
import com.google.protobuf.Api;
import example.avro.Stop;
import example.avro.Trip;
import io.jaegertracing.thriftjava.Log;
import io.jaegertracing.thriftjava.Tag;
import io.jaegertracing.thriftjava.TagType;
import org.apache.avro.generic.GenericRecord;

import java.util.List;

/** Libraries' records, as kinds for the generator. */
final class LibraryKinds {
    private static final String RECORDS = Records.class.getName();
    private static final String NODES = "com.fasterxml.jackson.databind.node.";
    private static final String MAPPER = "new com.fasterxml.jackson.databind.ObjectMapper()";
    private static final String UTF8 = "new org.apache.avro.util.Utf8(\"u\" + #int)";
    private static final String SURROGATE = "\"\" + (char) (0xD7FF + #int % 2)";

    private LibraryKinds() {}

    static List<List<Kind>> families() {
        return List.of(
                List.of(jacksonLeaf(), jacksonTree()),
                List.of(gsonLeaf(), gsonTree()),
                fastjson("Fastjson", com.alibaba.fastjson.JSONObject.class),
                fastjson("Fastjson2", com.alibaba.fastjson2.JSONObject.class),
                List.of(boundPart(), boundItem()),
                List.of(avroStop(), avroTrip()),
                List.of(genericStop(), genericRoute()),
                List.of(thriftTag(), thriftLog()),
                List.of(protobufBuilder(), protobufApi()));
    }

    private static Kind jacksonLeaf() {
        return new Kind("JacksonLeaf", NODES + "ObjectNode")
                .emittedAs(Records.treeType())
                .serializable()
                .madeBy(NODES + "JsonNodeFactory.instance.objectNode().put(\"n\", #int)")
                .changedBy(
                        "#this.put(\"n\", #int)",
                        "#this.withArray(\"a\").add(#int)",
                        "#this.putNull(\"z\")");
    }

    private static Kind jacksonTree() {
        String leaf = "((" + NODES + "ObjectNode) %s)";
        return new Kind("JacksonTree", NODES + "ObjectNode")
                .emittedAs(Records.treeType())
                .madeBy(
                        RECORDS
                                + ".tree(#int).<"
                                + NODES
                                + "ObjectNode>set(\"start\", #JacksonLeaf)",
                        leaf.formatted(MAPPER + ".readTree(" + RECORDS + ".text(#int))"))
                .holds(
                        "JacksonLeaf",
                        leaf.formatted("#this.get(\"start\")"),
                        leaf.formatted("#this.at(\"/stops/0\")"),
                        leaf.formatted("#this.path(\"stops\").elements().next()"),
                        leaf.formatted("#this.get(\"start\").deepCopy()"))
                .changedBy(
                        "#this.put(\"id\", #int)",
                        "#this.replace(\"start\", #JacksonLeaf)",
                        "((" + NODES + "ArrayNode) #this.get(\"stops\")).add(#JacksonLeaf)");
    }

    private static Kind gsonLeaf() {
        return new Kind("GsonLeaf", JsonObject.class.getName())
                .emittedAs(Types.GENERIC(JsonObject.class))
                .madeBy("new com.google.gson.JsonObject()")
                .changedBy("#this.addProperty(\"n\", #int)", "#this.add(\"z\", null)");
    }

    private static Kind gsonTree() {
        return new Kind("GsonTree", JsonObject.class.getName())
                .emittedAs(Types.GENERIC(JsonObject.class))
                .madeBy(
                        RECORDS + ".gsonTree(#int)",
                        "com.google.gson.JsonParser.parseString("
                                + RECORDS
                                + ".text(#int)).getAsJsonObject()")
                .holds(
                        "GsonLeaf",
                        "#this.getAsJsonObject(\"start\")",
                        "#this.get(\"stops\").getAsJsonArray().get(0).getAsJsonObject()",
                        "#this.getAsJsonObject(\"start\").deepCopy()")
                .changedBy(
                        "#this.addProperty(\"id\", #int)",
                        "#this.add(\"start\", #GsonLeaf)",
                        "#this.getAsJsonArray(\"stops\").add(#GsonLeaf)");
    }

    private static List<Kind> fastjson(String name, Class<?> type) {
        String leaf = name + "Leaf";
        return List.of(
                new Kind(leaf, type.getName())
                        .emittedAs(Types.GENERIC(type))
                        .madeBy("new " + type.getName() + "().fluentPut(\"n\", #int)")
                        .changedBy("#this.put(\"n\", #int)")
                        .shownBy("#this.getString(\"n\")"),
                new Kind(name + "Tree", type.getName())
                        .emittedAs(Types.GENERIC(type))
                        .madeBy(
                                type.getPackageName()
                                        + ".JSON.parseObject("
                                        + RECORDS
                                        + ".text(#int))")
                        .holds(
                                leaf,
                                "#this.getJSONObject(\"start\")",
                                "#this.getJSONArray(\"stops\").getJSONObject(0)")
                        .changedBy(
                                "#this.put(\"id\", #int)",
                                "#this.put(\"start\", #" + leaf + ")",
                                "#this.getJSONArray(\"stops\").add(0, #" + leaf + ")")
                        .shownBy(
                                "(#this.getString(\"id\") + #this.getString(\"start\") + #this.getString(\"stops\"))"));
    }

    private static Kind boundPart() {
        String halt = Halt.class.getCanonicalName();
        return new Kind("BoundHalt", halt)
                .emittedAs(Types.POJO(Halt.class))
                .madeBy(MAPPER + ".readValue(\"{}\", " + halt + ".class)")
                .changedBy("#this.minutes += #int")
                .shownBy("new com.google.gson.Gson().toJson(#this)");
    }

    private static Kind boundItem() {
        String arguments =
                "(" + RECORDS + ".text(#int), " + Tour.class.getCanonicalName() + ".class)";
        return new Kind("BoundTour", Tour.class.getCanonicalName())
                .emittedAs(Types.POJO(Tour.class))
                .madeBy(
                        "new com.google.gson.Gson().fromJson" + arguments,
                        MAPPER + ".readValue" + arguments)
                .holds("BoundHalt", "#this.getStart()", "#this.stops.get(0)")
                .changedBy(
                        "#this.id++", "#this.setStart(#BoundHalt)", "#this.stops.add(#BoundHalt)")
                .shownBy("new com.google.gson.Gson().toJson(#this)");
    }

    private static Kind avroStop() {
        return new Kind("AvroStop", Stop.class.getName())
                .emittedAs(new AvroTypeInfo<>(Stop.class))
                .madeBy(
                        "new example.avro.Stop(\"s\", #int)",
                        "example.avro.Stop.newBuilder().setMinutes(#int).build()")
                .changedBy(
                        "#this.setMinutes(#int)",
                        "#this.put(\"name\", " + UTF8 + ")",
                        "#this.setName(new StringBuilder())")
                .shownBy("(#this + \" \" + (#this.getName() instanceof StringBuilder))");
    }

    private static Kind avroTrip() {
        return new Kind("AvroTrip", Trip.class.getName())
                .emittedAs(Records.tripType())
                .madeBy(
                        RECORDS + ".trip(#int)",
                        "example.avro.Trip.fromByteBuffer("
                                + RECORDS
                                + ".trip(#int).toByteBuffer())")
                .holds(
                        "AvroStop",
                        "#this.getStart()",
                        "#this.getStops().get(0)",
                        "((example.avro.Stop) #this.get(\"start\"))")
                .changedBy(
                        "#this.setId(#int)",
                        "#this.setStart(#AvroStop)",
                        "#this.getStops().add(#AvroStop)",
                        "#this.setStops(new LinkedList<>(List.of(#AvroStop)))",
                        "#this.setId(#this.getStops() instanceof RandomAccess ? 1 : 2)",
                        "#this.getTimes().add(java.time.Instant.ofEpochSecond(1, #int))")
                .shownBy(
                        "(#this.getId() + \" \" + #this.getStart() + #this.getStops() + #this.getTimes())");
    }

    private static Kind genericStop() {
        return new Kind("GenericStop", GenericRecord.class.getName())
                .emittedAs(new GenericRecordAvroTypeInfo(Records.STOP))
                .madeBy(RECORDS + ".stop(#int)")
                .changedBy(
                        "#this.put(\"minutes\", #int)",
                        "#this.put(0, " + UTF8 + ")",
                        "((org.apache.avro.util.Utf8) #this.get(\"name\")).set(\"v\" + #int)");
    }

    private static Kind genericRoute() {
        String record = GenericRecord.class.getName();
        String stops = "((List<" + record + ">) #this.get(\"stops\"))";
        return new Kind("GenericRoute", record)
                .emittedAs(Records.routeType())
                .madeBy(RECORDS + ".route(#int)")
                .holds("GenericStop", "((" + record + ") #this.get(\"start\"))", stops + ".get(0)")
                .changedBy(
                        "#this.put(\"id\", (long) #int)",
                        "#this.put(\"start\", #GenericStop)",
                        stops + ".add(#GenericStop)",
                        "#this.put(\"stops\", new ArrayList<>(List.of(#GenericStop)))",
                        "#this.put(\"driver\", #this.get(\"stops\").getClass().getName())");
    }

    private static Kind thriftTag() {
        return new Kind("ThriftTag", Tag.class.getName())
                .emittedAs(Types.GENERIC(Tag.class))
                .serializable()
                .madeBy(
                        "new "
                                + Tag.class.getName()
                                + "(\"k\", "
                                + TagType.class.getName()
                                + ".LONG)")
                .changedBy(
                        "#this.setVLong(#int)",
                        "#this.vLong += #int",
                        "#this.unsetVLong()",
                        "#this.key = " + SURROGATE)
                .shownBy("(#this.key + #this.vLong + #this.isSetVLong())");
    }

    private static Kind thriftLog() {
        return new Kind("ThriftLog", Log.class.getName())
                .emittedAs(Types.GENERIC(Log.class))
                .madeBy(RECORDS + ".log(#int)")
                .holds("ThriftTag", "#this.fields.get(0)", "#this.getFieldsIterator().next()")
                .changedBy(
                        "#this.timestamp++",
                        "#this.unsetTimestamp()",
                        "#this.addToFields(#ThriftTag)",
                        "#this.setFields(new LinkedList<>(List.of(#ThriftTag)))")
                .shownBy(
                        "(#this.timestamp + \" \" + #this.isSetTimestamp() + #this.fields.get(0).vLong + #this.fields.get(0).key + #this.fields.size())");
    }

    private static Kind protobufBuilder() {
        return new Kind("ProtobufBuilder", Api.Builder.class.getCanonicalName())
                .madeBy(RECORDS + ".api(#int).toBuilder()")
                .changedBy(
                        "#this.setVersion(" + SURROGATE + ")",
                        "#this.setSyntaxValue(#int)",
                        "#this.getMethodsBuilder(0).setName(" + SURROGATE + ")")
                .shownBy("(#this.getVersion() + #this.getMethods(0).getName())");
    }

    private static Kind protobufApi() {
        return new Kind("ProtobufApi", Api.class.getName())
                .emittedAs(Types.GENERIC(Api.class))
                .madeBy(
                        "#ProtobufBuilder.build()",
                        "#ProtobufBuilder.setName(" + SURROGATE + ").build()")
                .holds("ProtobufBuilder", "#this.toBuilder()")
                .changedBy("#this.getNameBytes()", "#this.hashCode()")
                .shownBy("(#this.getName() + #this.getVersion() + #this.getMethods(0).getName())");
    }
}
