package org.apache.flink.reuse.it.auto.libraries;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.it.libraries.Records;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import com.google.gson.Gson;
import com.google.protobuf.Api;
import com.google.protobuf.BytesValue;
import com.google.protobuf.SourceContext;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnsafeByteOperations;
import io.jaegertracing.thriftjava.Log;
import org.apache.thrift.TDeserializer;
import org.apache.thrift.TSerializer;

import java.util.ArrayList;

import static org.apache.flink.reuse.it.auto.libraries.Parts.ids;
import static org.apache.flink.reuse.it.auto.libraries.Parts.previous;

/** Jobs on Protobuf messages and Thrift structs whose results change without copies. */
public final class ChillHazards {
    private static final String HALF_AN_EMOJI = "\uD83D\uDE00".substring(0, 1);

    private ChillHazards() {}

    public static DataStream<String> messageIsAViewOfABuffer(StreamExecutionEnvironment env) {
        byte[] buffer = new byte[1];
        return previous(
                ids(env).map(
                                id -> {
                                    buffer[0]++;
                                    return BytesValue.newBuilder()
                                            .setValue(UnsafeByteOperations.unsafeWrap(buffer))
                                            .build();
                                },
                                Types.GENERIC(BytesValue.class)));
    }

    public static DataStream<String> messageLosesALoneSurrogate(StreamExecutionEnvironment env) {
        return apis(env)
                .map(
                        api -> api.toBuilder().setVersion(HALF_AN_EMOJI).build(),
                        Types.GENERIC(Api.class))
                .map(api -> "code " + (int) api.getVersion().charAt(0));
    }

    public static DataStream<String> nestedBuilderLosesALoneSurrogate(
            StreamExecutionEnvironment env) {
        return apis(env)
                .map(
                        api -> {
                            Api.Builder builder = api.toBuilder();
                            builder.getMethodsBuilder(0).setName(HALF_AN_EMOJI);
                            return builder.build();
                        },
                        Types.GENERIC(Api.class))
                .map(api -> "code " + (int) api.getMethods(0).getName().charAt(0));
    }

    public static DataStream<String> unknownFieldBecomesKnown(StreamExecutionEnvironment env) {
        return apis(env)
                .map(
                        api ->
                                api.toBuilder()
                                        .setUnknownFields(
                                                UnknownFieldSet.newBuilder()
                                                        .addField(
                                                                Api.SYNTAX_FIELD_NUMBER,
                                                                UnknownFieldSet.Field.newBuilder()
                                                                        .addVarint(1)
                                                                        .build())
                                                        .build())
                                        .build(),
                        Types.GENERIC(Api.class))
                .map(api -> api.getSyntax().name());
    }

    public static DataStream<String> defaultInstanceByIdentity(StreamExecutionEnvironment env) {
        return ids(env).map(id -> Api.getDefaultInstance(), Types.GENERIC(Api.class))
                .map(api -> "same " + (api == Api.getDefaultInstance()));
    }

    public static DataStream<String> nestedMessageByIdentity(StreamExecutionEnvironment env) {
        return apis(env)
                .map(
                        api ->
                                api.toBuilder()
                                        .setSourceContext(SourceContext.getDefaultInstance())
                                        .build(),
                        Types.GENERIC(Api.class))
                .map(
                        api ->
                                "same "
                                        + (api.getSourceContext()
                                                == SourceContext.getDefaultInstance()));
    }

    public static DataStream<String> unmarkedNumberIsDropped(StreamExecutionEnvironment env) {
        return logs(env)
                .map(
                        log -> {
                            log.fields.get(0).vDouble = 7;
                            return log;
                        },
                        Types.GENERIC(Log.class))
                .map(log -> "value " + log.fields.get(0).vDouble);
    }

    public static DataStream<String> requiredNumberGetsMarked(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Log().setFields(new ArrayList<>()), Types.GENERIC(Log.class))
                .map(log -> "set " + log.isSetTimestamp());
    }

    public static DataStream<String> markIsTakenBack(StreamExecutionEnvironment env) {
        return logs(env)
                .map(
                        log -> {
                            log.setTimestampIsSet(log.timestamp > 2);
                            return log;
                        },
                        Types.GENERIC(Log.class))
                .map(log -> "set " + log.isSetTimestamp());
    }

    public static DataStream<String> constantLosesALoneSurrogate(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> Api.newBuilder().setName("\uD83D").build(), Types.GENERIC(Api.class))
                .map(api -> "code " + (int) api.getName().charAt(0));
    }

    public static DataStream<String> structLosesALoneSurrogate(StreamExecutionEnvironment env) {
        return logs(env)
                .map(
                        log -> {
                            log.fields.get(0).key = HALF_AN_EMOJI;
                            return log;
                        },
                        Types.GENERIC(Log.class))
                .map(log -> "code " + (int) log.fields.get(0).key.charAt(0));
    }

    public static DataStream<String> structOccursTwice(StreamExecutionEnvironment env) {
        return logs(env)
                .map(
                        log -> {
                            log.addToFields(log.fields.get(0));
                            return log;
                        },
                        Types.GENERIC(Log.class))
                .map(log -> log.fields.get(0).setVLong(9) + " " + log.fields.get(1));
    }

    public static DataStream<String> deserializerRefillsAStruct(StreamExecutionEnvironment env) {
        Log log = Records.log(0);
        return previous(
                ids(env).map(
                                id -> {
                                    new TDeserializer()
                                            .deserialize(
                                                    log,
                                                    new TSerializer().serialize(Records.log(id)));
                                    return log;
                                },
                                Types.GENERIC(Log.class)));
    }

    public static DataStream<String> gsonPrintsACachedSize(StreamExecutionEnvironment env) {
        return measured(env).map(api -> new Gson().toJson(api));
    }

    public static DataStream<String> gsonTreeHasACachedSize(StreamExecutionEnvironment env) {
        return measured(env).map(api -> new Gson().toJsonTree(api).toString());
    }

    private static DataStream<Api> measured(StreamExecutionEnvironment env) {
        return apis(env).filter(api -> api.getSerializedSize() > 0);
    }

    private static DataStream<Api> apis(StreamExecutionEnvironment env) {
        return ids(env).map(Records::api, Types.GENERIC(Api.class));
    }

    private static DataStream<Log> logs(StreamExecutionEnvironment env) {
        return ids(env).map(Records::log, Types.GENERIC(Log.class));
    }
}
