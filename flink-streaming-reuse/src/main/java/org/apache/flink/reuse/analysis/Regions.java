package org.apache.flink.reuse.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * The aliases in those parts of one emitted record that Kryo handles. Kryo goes by identity, so it
 * shows whether two references that an earlier copy would have split are still one. And its copy
 * keeps aliases but for maps and arrays, which it splits.
 */
final class Regions {
    /** One abstract object at one position of a region. */
    private static final class Occurrence {
        final Node node;
        final Shape shape;

        /** The holders in the region, each with its field. Null stands for the region's entry. */
        final Set<List<Object>> ways = new LinkedHashSet<>();

        final List<Occurrence> holders = new ArrayList<>();
        boolean inContainer;

        /** Whether the script, and not its input, made one of the references to it. */
        boolean placed;

        Occurrence(Node node, Shape shape) {
            this.node = node;
            this.shape = shape;
        }

        /** A chain of single ways ends at the entry, so this cannot go round a cycle. */
        boolean isPlural() {
            return inContainer
                    || ways.size() > 1
                    || holders.stream().anyMatch(Occurrence::isPlural);
        }
    }

    private final Map<List<Object>, Occurrence> occurrences = new LinkedHashMap<>();

    private Occurrence at(Node node, Shape shape) {
        return occurrences.computeIfAbsent(
                Arrays.asList(node, shape), key -> new Occurrence(node, shape));
    }

    void enter(Node node, Shape shape) {
        at(node, shape).ways.add(null);
    }

    void link(Node holder, Shape holderShape, String field, Node node, Shape shape) {
        Occurrence occurrence = at(node, shape);
        if (occurrence.ways.add(Arrays.asList(holder, holderShape, field))) {
            occurrence.holders.add(at(holder, holderShape));
            occurrence.inContainer |= field.startsWith("[");
            occurrence.placed |= holder.position == null || holder.links.containsKey(node);
        }
    }

    void judge(Emission emission, Function<Node, Finding> emittedTwice) {
        Map<Shape, Set<Object>> sources = new HashMap<>();
        for (Occurrence each : occurrences.values()) {
            Node node = each.node;
            if (node.position != null || node.escaped != null) {
                sources.computeIfAbsent(each.shape, key -> new HashSet<>())
                        .add(node.position == null ? null : node.position.region());
            }
        }
        for (Occurrence each : occurrences.values()) {
            Emission.Part part = emission.part(each.shape);
            if (isSplitByCopy(each.shape) && each.isPlural()) {
                part.splitByCopy = true;
                if (each.placed && each.shape.twinFinder() != null) {
                    emission.doubt(each.shape.twinFinder());
                    part.limit(Hold.LENT, emittedTwice.apply(each.node));
                } else if (each.placed) {
                    part.repeat(emittedTwice.apply(each.node));
                }
            }
            Shape origin = each.node.position;
            if (origin != null && (origin.region() == null || sources.get(each.shape).size() > 1)) {
                part.mergedOrigins.add(origin);
            }
        }
    }

    static boolean isSplitByCopy(Shape shape) {
        return shape.region() != null
                && (Map.class.isAssignableFrom(shape.type())
                        || Object[].class.isAssignableFrom(shape.type()));
    }
}
