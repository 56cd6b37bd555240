package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.types.Row;

import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

import static org.assertj.core.api.Assertions.assertThat;

/** Which records have the form of their copy, and which copies can be noticed whatever the form. */
class AutoGuardTest {
    private final SerializerConfigImpl config = new SerializerConfigImpl();
    private final Tripwire tripwire = new Tripwire();

    private RecordForm form(TypeInformation<?> type) {
        return new RecordForm(type.createSerializer(config));
    }

    private Guard guard(TypeInformation<?> type) {
        return Guard.of(form(type), position -> false, tripwire, "an edge");
    }

    public static class Cached {
        public int id;
        public transient double ratio;
        public transient String text;
    }

    @Test
    void recordWithATransientSetIsCopiedAndLaterOnesAreNot() {
        Cached negativeZero = new Cached();
        negativeZero.ratio = -0.0;
        Cached withText = new Cached();
        withText.text = "";

        assertThat(guard(Types.POJO(Cached.class)))
                .rejects(negativeZero, withText)
                .accepts(new Cached());
    }

    @Test
    void otherListIsCopiedAndItsElementsAreStillChecked() {
        Guard guard = guard(Types.LIST(Types.POJO(Cached.class)));

        assertThat(guard)
                .rejects(List.of(new Cached()))
                .accepts(new ArrayList<>(List.of(new Cached())));
        assertThat(guard).rejects(List.of(new Cached() {}), new ArrayList<>());
    }

    @Test
    void borrowedRowWithoutNamesIsCopiedAndLeftAsItIs() {
        var type = Types.ROW(Types.INT, Types.PRIMITIVE_ARRAY(Types.INT));
        Row unnamed = Row.of(1, new int[1]);

        assertThat(guard(type))
                .rejects(unnamed)
                .accepts(type.createSerializer(config).copy(unnamed));
        assertThat(unnamed.getFieldNames(true)).isNull();
    }

    public static class Link {
        Link left;
        Link right;
        Map<String, List<Integer>> labels = new HashMap<>();
    }

    @Test
    void kryoValueIsCheckedInDepthAndACycleEnds() {
        Link link = new Link();
        link.left = new Link();
        link.left.labels.put("a", new LinkedList<>(List.of(1)));
        Guard guard = guard(Types.GENERIC(Link.class));
        assertThat(guard).accepts(link);

        link.left = link;
        link.right = link;
        assertThat(guard).rejects(link);
    }

    @Test
    void registeredKryoSerializerCanBeNoticed() {
        config.addDefaultKryoSerializer(List.class, DefaultSerializers.StringSerializer.class);

        assertThat(form(Types.GENERIC(Link.class)).visibleEffect())
                .contains("Kryo serializer of its own");
    }

    public static class Counted {
        static int instances;
        public int number = instances++;
    }

    public static class Primed {
        public int id;
        public transient boolean fresh = true;
    }

    public record Doubled(int value) {
        public Doubled {
            value *= 2;
        }
    }

    public record Appended(List<String> tags) {
        public Appended {
            tags.add("seen");
        }
    }

    public static class KeyedByMutables {
        public Set<Cached> members;
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Counted.class,
                Primed.class,
                Doubled.class,
                Appended.class,
                KeyedByMutables.class
            })
    void copyThatDoesMoreThanCopyCanBeNoticed(Class<?> type) {
        assertThat(form(Types.POJO(type)).visibleEffect()).isNotNull();
    }

    public record Validated(long id, String name) {
        public Validated {
            Objects.requireNonNull(name);
            if (id < 0) {
                throw new IllegalArgumentException("id " + id);
            }
        }
    }

    public static class Initialised {
        public long created = System.currentTimeMillis();
        public List<String> tags = new ArrayList<>();
    }

    @ParameterizedTest
    @ValueSource(classes = {Validated.class, Initialised.class})
    void constructorWithoutEffectsCannotBeNoticed(Class<?> type) {
        assertThat(form(Types.POJO(type)).visibleEffect()).isNull();
    }
}
