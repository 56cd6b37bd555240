package org.apache.flink.reuse.it.auto.libraries;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.google.gson.GsonBuilder;
import com.google.gson.InstanceCreator;

import java.beans.ConstructorProperties;
import java.io.IOException;
import java.io.Serializable;

import static org.apache.flink.reuse.it.auto.libraries.Parts.ids;
import static org.apache.flink.reuse.it.auto.libraries.Parts.previous;

/** Jobs in which data binding runs users' code, or gives objects that are not new. */
public final class BindingHazards {
    private static final ObjectMapper CONFIGURED_ELSEWHERE = new ObjectMapper();
    private static final ObjectMapper HANDED_OUT = new ObjectMapper();

    private BindingHazards() {}

    public static DataStream<String> moduleGivesACachedObject(StreamExecutionEnvironment env) {
        return counted(
                ids(env).map(
                                id ->
                                        new ObjectMapper()
                                                .registerModule(
                                                        caching(new Cached(Cached.FOR_MODULE)))
                                                .readValue("{}", Counter.class)));
    }

    public static DataStream<String> staticMapperIsConfiguredElsewhere(
            StreamExecutionEnvironment env) {
        return counted(
                ids(env).map(
                                id -> {
                                    CONFIGURED_ELSEWHERE.registerModule(
                                            caching(new Cached(Cached.FOR_STATIC)));
                                    return id;
                                })
                        .map(id -> CONFIGURED_ELSEWHERE.readValue("{}", Counter.class)));
    }

    public static DataStream<String> staticMapperIsHandedOut(StreamExecutionEnvironment env) {
        return counted(
                ids(env).map(
                                id -> {
                                    handOut()
                                            .registerModule(
                                                    caching(new Cached(Cached.FOR_HANDED_OUT)));
                                    return id;
                                })
                        .map(id -> HANDED_OUT.readValue("{}", Counter.class)));
    }

    public static DataStream<String> annotationNamesADeserializer(StreamExecutionEnvironment env) {
        return counted(
                ids(env).map(
                                id ->
                                        new ObjectMapper()
                                                .readValue("{\"counter\":1}", Annotated.class)
                                                .counter));
    }

    public static DataStream<String> creatorInterns(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new ObjectMapper().readValue("{\"count\":0}", Interned.class))
                .map(interned -> "count " + ++interned.count);
    }

    public static DataStream<String> setterKeepsItsObject(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new ObjectMapper().readValue("{\"count\":0}", Remembered.class))
                .map(each -> "count " + ++each.count + " and " + Remembered.last.count);
    }

    public static DataStream<String> setterMakesAnAlias(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new ObjectMapper().readValue("{\"both\":{}}", Twins.class))
                .map(twins -> ++twins.left.count + " and " + twins.right.count);
    }

    public static DataStream<String> identityMakesAnAlias(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id ->
                                new ObjectMapper()
                                        .readValue(
                                                "{\"left\":{\"@id\":1},\"right\":1}", Linked.class))
                .map(linked -> ++linked.left.count + " and " + linked.right.count);
    }

    public static DataStream<String> transientFieldIsBound(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new ObjectMapper().readValue("{\"memo\":7}", Memo.class))
                .map(memo -> "memo " + memo.memo);
    }

    public static DataStream<String> getterChangesWhatIsPrinted(StreamExecutionEnvironment env) {
        Ticket ticket = new Ticket();
        return ids(env).map(id -> ticket).map(each -> new ObjectMapper().writeValueAsString(each));
    }

    public static DataStream<String> exceptionLeadsToWhatIsPrinted(StreamExecutionEnvironment env) {
        Unprintable reused = new Unprintable();
        return ids(env).map(id -> reused)
                .map(
                        each -> {
                            try {
                                return new ObjectMapper().writeValueAsString(each);
                            } catch (JsonMappingException e) {
                                return "tries "
                                        + ++((Unprintable) e.getPath().get(0).getFrom()).tries;
                            }
                        });
    }

    /** A POJO with a property that cannot be printed. */
    public static class Unprintable implements Serializable {
        public int tries;

        public int getRatio() {
            return 1 / (tries - tries);
        }
    }

    public static DataStream<String> mapperUpdatesAnObject(StreamExecutionEnvironment env) {
        Counter counter = new Counter();
        return previous(
                ids(env).map(
                                id ->
                                        new ObjectMapper()
                                                .readerForUpdating(counter)
                                                .<Counter>readValue("{\"count\":" + id + "}"),
                                Types.POJO(Counter.class)));
    }

    public static DataStream<String> gsonIsGivenAnInstance(StreamExecutionEnvironment env) {
        return counted(
                ids(env).map(
                                id ->
                                        new GsonBuilder()
                                                .registerTypeAdapter(
                                                        Counter.class,
                                                        (InstanceCreator<Counter>)
                                                                type -> Cached.FOR_GSON)
                                                .create()
                                                .fromJson("{}", Counter.class)));
    }

    public static DataStream<String> defaultIsLeftOutByIdentity(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Sparse())
                .map(each -> new ObjectMapper().writeValueAsString(each));
    }

    /** Jackson compares each property with that of a new instance. */
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public static class Sparse {
        private static final Counter ZERO = new Counter();

        public Counter counter = ZERO;
    }

    public static DataStream<String> constructorPropertiesMakeAnAlias(
            StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> new ObjectMapper().readValue("{\"both\":{},\"id\":1}", Built.class))
                .map(twins -> ++twins.left.count + " and " + twins.right.count);
    }

    public static class Built {
        public Counter left;
        public Counter right;

        public Built() {}

        @ConstructorProperties({"both", "id"})
        public Built(Counter both, int id) {
            left = both;
            right = both;
        }
    }

    private static ObjectMapper handOut() {
        return HANDED_OUT;
    }

    private static SimpleModule caching(Cached deserializer) {
        return new SimpleModule().addDeserializer(Counter.class, deserializer);
    }

    private static DataStream<String> counted(DataStream<Counter> counters) {
        return counters.map(counter -> "count " + ++counter.count);
    }

    public static class Counter implements Serializable {
        public int count;

        @Override
        public String toString() {
            return "count " + count;
        }
    }

    public static final class Cached extends JsonDeserializer<Counter> {
        static final Counter FOR_MODULE = new Counter();
        static final Counter FOR_STATIC = new Counter();
        static final Counter FOR_HANDED_OUT = new Counter();
        static final Counter FOR_ANNOTATION = new Counter();
        static final Counter FOR_GSON = new Counter();

        private final Counter counter;

        public Cached() {
            this(FOR_ANNOTATION);
        }

        Cached(Counter counter) {
            this.counter = counter;
        }

        @Override
        public Counter deserialize(JsonParser parser, DeserializationContext context)
                throws IOException {
            parser.skipChildren();
            return counter;
        }
    }

    public static class Annotated {
        @JsonDeserialize(using = Cached.class)
        public Counter counter;
    }

    public static class Interned {
        private static final Interned ONLY = new Interned();

        public int count;

        @JsonCreator
        static Interned of(@JsonProperty("count") int count) {
            return ONLY;
        }
    }

    public static class Remembered {
        static Remembered last;

        public int count;

        public void setCount(int count) {
            this.count = count;
            last = this;
        }
    }

    public static class Twins {
        public Counter left;
        public Counter right;

        public void setBoth(Counter both) {
            left = both;
            right = both;
        }
    }

    @JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
    public static class Identified {
        public int count;
    }

    public static class Linked {
        public Identified left;
        public Identified right;
    }

    public static class Memo {
        public int id;
        @JsonProperty public transient int memo;
    }

    public static class Ticket implements Serializable {
        public int printed;

        public int getSerial() {
            return ++printed;
        }
    }
}
