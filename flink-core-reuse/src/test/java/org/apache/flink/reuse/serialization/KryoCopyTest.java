package org.apache.flink.reuse.serialization;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.runtime.kryo.KryoSerializer;
import org.apache.flink.reuse.testing.StockFlink;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoCopyable;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

class KryoCopyTest {

    // Shared by all tries, so that what one record leaves in the table would show in the next.
    private static final TypeSerializer<Vertex> OURS =
            Shapes.serializer(Types.GENERIC(Vertex.class));
    private static final TypeSerializer<Vertex> STOCK = StockFlink.loader().twin(OURS);

    /** Part of a graph with shared objects and cycles. */
    static class Vertex {
        static int constructed;

        final List<Vertex> next = new ArrayList<>();
        final int number = constructed++;
        Object label;
        transient Object cache;
    }

    /** Copies itself, and goes back to Kryo for its content. */
    record Box(Object content) implements KryoCopyable<Box> {
        @Override
        public Box copy(Kryo kryo) {
            return new Box(kryo.copy(content));
        }
    }

    @Property(tries = 300, seed = "1")
    void copiesTheSameGraphAsStock(
            @ForAll @IntRange(min = 1, max = 40) int size, @ForAll Random random) {
        List<Vertex> vertices = Stream.generate(Vertex::new).limit(size).toList();
        List<Object> parts = new ArrayList<>(vertices);
        parts.addAll(
                Arrays.asList(
                        null, "a", "b", 1000L, DayOfWeek.MONDAY, new Date(1), new long[] {1}));
        Supplier<Object> anyPart =
                () -> parts.get(parts.size() - 1 - random.nextInt(Math.min(12, parts.size())));
        for (Vertex vertex : vertices) {
            Map<Object, Object> map =
                    random.nextBoolean() ? new LinkedHashMap<>() : new TreeMap<>();
            random.ints(random.nextInt(3), 0, 2)
                    .forEach(i -> map.put(i == 0 ? "a" : "b", anyPart.get()));
            Object[] containers = {
                map,
                map,
                new Object[] {anyPart.get()},
                new Box(anyPart.get()),
                new LinkedList<>(Arrays.asList(anyPart.get(), map))
            };
            parts.add(containers[random.nextInt(containers.length)]);
            random.ints(random.nextInt(4), 0, size).forEach(i -> vertex.next.add(vertices.get(i)));
            vertex.label = anyPart.get();
            vertex.cache = anyPart.get();
        }
        assertThat(copyTwice(OURS, vertices.get(0))).isEqualTo(copyTwice(STOCK, vertices.get(0)));
    }

    @Example
    void fallsBackOnSerializingWhatKryoCannotCopy() {
        Vertex vertex = new Vertex();
        vertex.label = new IllegalStateException("has a serializer that cannot copy");
        vertex.cache = "lost on that path";

        assertThat(OURS.copy(vertex).cache).isNull();
        assertThat(copyTwice(OURS, vertex)).isEqualTo(copyTwice(STOCK, vertex));
    }

    @Example
    void followsKryoWhenToldNotToKeepReferences() {
        KryoSerializer<Vertex> serializer = (KryoSerializer<Vertex>) OURS.duplicate();
        Vertex vertex = new Vertex();
        vertex.next.addAll(Collections.nCopies(2, new Vertex()));
        assertThat(serializer.copy(vertex).next.stream().distinct()).hasSize(1);

        serializer.getKryo().setCopyReferences(false);
        assertThat(serializer.copy(vertex).next.stream().distinct()).hasSize(2);
    }

    private static List<String> copyTwice(TypeSerializer<Vertex> serializer, Vertex root) {
        int before = Vertex.constructed;
        List<String> lines = structure(root, serializer.copy(root), serializer.copy(root));
        lines.add("constructed " + (Vertex.constructed - before));
        return lines;
    }

    /** Lists the objects in visiting order, with a back-reference for each that was seen before. */
    private static List<String> structure(Vertex... roots) {
        List<String> lines = new ArrayList<>();
        IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
        for (Vertex root : roots) {
            visit(root, seen, lines);
        }
        return lines;
    }

    private static void visit(
            Object value, IdentityHashMap<Object, Integer> seen, List<String> lines) {
        Integer earlier = seen.putIfAbsent(value, seen.size());
        if (earlier != null) {
            lines.add("#" + earlier);
        } else if (value instanceof Vertex vertex) {
            lines.add("vertex " + vertex.number);
            Arrays.asList(vertex.next, vertex.label, vertex.cache)
                    .forEach(part -> visit(part, seen, lines));
        } else if (value instanceof Box box) {
            visit(box.content(), seen, lines);
        } else if (Described.parts(value) != null) {
            lines.add(value.getClass() + " of " + Described.parts(value).size());
            Described.parts(value).forEach(part -> visit(part, seen, lines));
        } else {
            lines.add(Described.of(value));
        }
    }
}
