package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.TypeSerializerSingleton;
import org.apache.flink.api.java.tuple.Tuple1;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.OwnJob;
import org.apache.flink.reuse.it.auto.hazards.Frames.Box;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.runtime.typeutils.StringDataTypeInfo;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoCopyable;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_KEEPS;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.NORMALISATION;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.PRODUCER_CHANGES;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.previous;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;
import static org.apache.flink.reuse.it.auto.hazards.Frames.shown;

/**
 * Copies through Kryo or the user's own serializer that are not faithful, or not free of effects.
 */
public final class Serializers {
    private Serializers() {}

    @Breach(NORMALISATION)
    public static DataStream<String> kryoDropsFieldsOfAMapSubclass(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Labelled map = new Labelled();
                            map.label = "set"; // hazard
                            return map;
                        },
                        Types.GENERIC(Labelled.class))
                .map(map -> "label " + map.label);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> kryoDropsFieldsOfAListSubclassInAField(
            StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Carrier carrier = new Carrier();
                            carrier.values =
                                    id < 3 ? new ArrayList<>() : new Page().of(id); // hazard
                            return carrier;
                        })
                .map(carrier -> carrier.values.toString());
    }

    @Breach(NORMALISATION)
    public static DataStream<String> kryoForgetsAccessOrder(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Map<String, Long> map = new LinkedHashMap<>(4, 1, true); // hazard
                            map.put("a", id);
                            map.put("b", id);
                            return Tuple1.<Object>of(map);
                        },
                        Types.<Tuple1<Object>>TUPLE(Types.GENERIC(Object.class)))
                .map(tuple -> ((Map<?, ?>) tuple.f0).get("a") + " " + tuple.f0);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> kryoRehashesASet(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Tuple1<Long> element = Tuple1.of(0L);
                            Carrier carrier = new Carrier();
                            carrier.values = new HashSet<>(List.of(element));
                            element.f0 = 1L; // hazard
                            return carrier;
                        })
                .map(carrier -> "found " + carrier.values.contains(Tuple1.of(1L)));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> kryoRunsTheConstructor(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Stamped(), Types.GENERIC(Stamped.class)) // hazard
                .map(stamped -> "made " + Stamped.made);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> kryoCopyable(StreamExecutionEnvironment env) {
        class Generation implements KryoCopyable<Generation> {
            int number;

            @Override
            public Generation copy(Kryo kryo) {
                Generation next = new Generation();
                next.number = number + 1; // hazard
                return next;
            }
        }
        return ids(env).map(id -> new Generation(), Types.GENERIC(Generation.class)) // hazard
                .map(generation -> "generation " + generation.number);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> kryoSerializerByAnnotation(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> new Annotated().say("hello"),
                        Types.GENERIC(Annotated.class)) // hazard
                .map(message -> message.text);
    }

    @Breach(NORMALISATION)
    @OwnJob
    public static DataStream<String> kryoSerializerByRegistration(StreamExecutionEnvironment env) {
        env.getConfig()
                .getSerializerConfig()
                .registerTypeWithKryoSerializer(Message.class, Shouting.class); // hazard
        return ids(env).map(id -> new Message().say("hello"), Types.GENERIC(Message.class))
                .map(message -> message.text);
    }

    @Breach(NORMALISATION)
    @OwnJob
    public static DataStream<String> kryoDefaultSerializerOfAnInterface(
            StreamExecutionEnvironment env) {
        env.getConfig()
                .getSerializerConfig()
                .addDefaultKryoSerializer(Spoken.class, Shouting.class); // hazard
        return ids(env).map(
                        id -> {
                            Carrier carrier = new Carrier();
                            carrier.values = new ArrayList<>(List.of(new Message().say("hello")));
                            return carrier;
                        })
                .map(carrier -> ((Message) carrier.values.iterator().next()).text);
    }

    @Breach(NORMALISATION)
    public static DataStream<String> customCopy(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> new Item(id),
                        new ItemType(
                                new ItemSerializer() {
                                    @Override
                                    public Item copy(Item from) {
                                        return new Item(-from.id); // hazard
                                    }
                                }))
                .map(item -> item.toString()); // hazard
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> customSerializerOfANetworkOutput(
            StreamExecutionEnvironment env) {
        TypeInformation<Item> type =
                new ItemType(
                        new ItemSerializer() {
                            @Override
                            public void serialize(Item item, DataOutputView target)
                                    throws IOException {
                                item.count++; // hazard
                                super.serialize(item, target);
                            }
                        });
        return shown(reused(env).map(item -> item, type).rebalance());
    }

    @Breach(PRODUCER_CHANGES)
    public static DataStream<String> customSerializerThatReusesOnRead(
            StreamExecutionEnvironment env) {
        TypeInformation<Item> type =
                new ItemType(
                        new ItemSerializer() {
                            private final Item item = new Item();

                            @Override
                            public Item deserialize(DataInputView source) throws IOException {
                                return item.refill(super.deserialize(source).id); // hazard
                            }
                        });
        return previous(
                ids(env).map(id -> new Item(id), type)
                        .rebalance()
                        .map(item -> item, Types.POJO(Item.class)));
    }

    @Breach(CONSUMER_KEEPS)
    public static DataStream<String> stringDataInReusedMemory(StreamExecutionEnvironment env) {
        byte[] buffer = new byte[1];
        Box<StringData> last = new Box<>();
        return ids(env).map(
                        id -> {
                            buffer[0] = (byte) ('0' + id);
                            return StringData.fromBytes(buffer);
                        },
                        StringDataTypeInfo.INSTANCE)
                .map(
                        text -> {
                            String before = "after " + last.value;
                            last.value = text; // hazard
                            return before;
                        });
    }

    public static class Labelled extends HashMap<String, Long> {
        String label;
    }

    public static class Page extends ArrayList<Object> {
        private long number;

        Page of(long newNumber) {
            number = newNumber;
            return this;
        }

        @Override
        public String toString() {
            return "page " + number;
        }
    }

    public static class Carrier {
        public Collection<Object> values;
    }

    public static class Stamped {
        static int made;

        public Stamped() {
            made++;
        }
    }

    interface Spoken {}

    public static class Message implements Spoken {
        String text;

        Message say(String newText) {
            text = newText;
            return this;
        }
    }

    @DefaultSerializer(Shouting.class)
    public static class Annotated extends Message {
        @Override
        Annotated say(String newText) {
            text = newText;
            return this;
        }
    }

    public static class Shouting extends Serializer<Message> {
        @Override
        public void write(Kryo kryo, Output output, Message message) {
            output.writeString(message.text.toUpperCase(Locale.ROOT));
        }

        @Override
        public Message read(Kryo kryo, Input input, Class<Message> type) {
            return kryo.newInstance(type).say(input.readString());
        }
    }

    private static final class ItemType extends GenericTypeInfo<Item> {
        private final TypeSerializer<Item> serializer;

        ItemType(TypeSerializer<Item> serializer) {
            super(Item.class);
            this.serializer = serializer;
        }

        @Override
        public TypeSerializer<Item> createSerializer(SerializerConfig config) {
            return serializer;
        }
    }

    private static class ItemSerializer extends TypeSerializerSingleton<Item> {
        @Override
        public boolean isImmutableType() {
            return false;
        }

        @Override
        public Item createInstance() {
            return new Item();
        }

        @Override
        public Item copy(Item from) {
            Item item = new Item(from.id);
            item.count = from.count;
            return item;
        }

        @Override
        public Item copy(Item from, Item reuse) {
            return copy(from);
        }

        @Override
        public int getLength() {
            return Long.BYTES + Integer.BYTES;
        }

        @Override
        public void serialize(Item item, DataOutputView target) throws IOException {
            target.writeLong(item.id);
            target.writeInt(item.count);
        }

        @Override
        public Item deserialize(DataInputView source) throws IOException {
            Item item = new Item(source.readLong());
            item.count = source.readInt();
            return item;
        }

        @Override
        public Item deserialize(Item reuse, DataInputView source) throws IOException {
            return deserialize(source);
        }

        @Override
        public void copy(DataInputView source, DataOutputView target) throws IOException {
            target.write(source, getLength());
        }

        @Override
        public TypeSerializerSnapshot<Item> snapshotConfiguration() {
            throw new UnsupportedOperationException("These jobs keep no item in state.");
        }
    }
}
