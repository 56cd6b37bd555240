package org.apache.flink.reuse.analysis;

import javax.annotation.Nullable;

import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Lays the objects that one call emits over the shape of an output. */
final class RecordWalk {
    /** How often an abstract object may occur in one record, judging by the path to it. */
    private enum Count {
        ONCE,
        /** Many times, but as different objects. */
        DISTINCT,
        REPEATED
    }

    private final Machine machine;
    private final Heap heap;
    private final Site site;
    private final Emission emission;
    private final Set<List<Object>> visited = new HashSet<>();
    private final Map<Node, Set<Shape>> positions = new LinkedHashMap<>();
    private final Set<Node> repeated = new HashSet<>();
    private final Regions regions = new Regions();

    /** Strangers escape, since their serializer runs code that is not analysed. */
    RecordWalk(Machine machine, Site site, Refs records, Slot shape, Emission emission) {
        this.machine = machine;
        this.heap = machine.heap;
        this.site = site;
        this.emission = emission;
        // Side outputs are not told apart, so the records of the others come by too.
        Refs ofThisType = heap.cast(records, shape.declaredType());
        if (shape.isChecked() && ofThisType.count() < records.count()) {
            emission.doubt(shape);
        }
        visit(shape, ofThisType, Count.ONCE, regions::enter);
    }

    /** {@code inRegion} is told of each object that fits a shape of a region. */
    private void visit(Slot slot, Refs refs, Count count, BiConsumer<Node, Shape> inRegion) {
        if (!slot.isChecked()) {
            return;
        }
        for (Node node : refs) {
            boolean matched = false;
            for (Shape shape : slot.shapes()) {
                if (fits(node, shape)) {
                    matched = true;
                    if (shape.region() != null && !shape.isValue()) {
                        inRegion.accept(node, shape);
                    }
                    if (visited.add(Arrays.asList(node, shape, count))) {
                        visit(shape, node, count);
                    }
                }
            }
            if (!matched || !node.hasExactType()) {
                emission.doubtAll(slot);
            }
            if (!matched && node.kind != Node.Kind.VALUE) {
                Finding why = site.finding("emits it to a serializer whose effects are unknown");
                heap.escape(Refs.of(node), why);
                if (slot.shapes().isEmpty() || !ClassFiles.isPlatform(node.type)) {
                    heap.callUnknown(site, "emits to a serializer whose effects are unknown");
                }
            }
        }
    }

    private static boolean fits(Node node, Shape shape) {
        if (!node.hasExactType()) {
            return node.type.isAssignableFrom(shape.type());
        }
        return node.type == shape.type()
                || (shape.type().isEnum() && node.type.getSuperclass() == shape.type());
    }

    private void visit(Shape shape, Node node, Count count) {
        machine.spend(1);
        if (shape.isValue()) {
            if (shape.setting() != null && !shape.setting().equals(node.detail)) {
                emission.doubt(shape);
            }
            return;
        }
        if (shape.standsFor() == null) {
            heap.testClass(Refs.of(node), null, site);
        }
        positions.computeIfAbsent(node, key -> new LinkedHashSet<>()).add(shape);
        if (count == Count.REPEATED) {
            repeated.add(node);
        }
        // No summary covers the setters that leave a date for the guard to settle.
        boolean unsettled =
                Date.class.isAssignableFrom(shape.type()) && (node.foreign || node.escaped != null);
        if (unsettled || !hasSameSetting(node, shape) || !staysBlank(node, shape.blankFields())) {
            emission.doubt(shape);
        }
        for (Map.Entry<String, Slot> slot : shape.slots().entrySet()) {
            String field = slot.getKey();
            Refs parts = heap.load(node, field, false);
            if (shape.region() != null && node.kind == Node.Kind.MODEL && node.decodedBy == null) {
                // Kryo takes the JDK's singleton containers for immutable, and copies nothing.
                heap.escape(parts, site.finding("emits it in a container that Kryo may not copy"));
            }
            visit(
                    slot.getValue(),
                    parts,
                    below(shape, node, field, count),
                    shape.region() == null
                            ? regions::enter
                            : (part, at) -> regions.link(node, shape, field, part, at));
        }
    }

    private static boolean hasSameSetting(Node node, Shape shape) {
        if (shape.setting() == null) {
            return true;
        }
        boolean beganWithIt =
                node.position == null
                        ? shape.acceptsNew(node)
                        : shape.setting().equals(node.position.setting());
        return beganWithIt
                && (shape.checkedFields().isEmpty() || isUnassigned(node, shape.checkedFields()));
    }

    private static boolean staysBlank(Node node, Set<String> fields) {
        boolean beganBlank =
                node.allocated
                        || (node.position != null
                                && node.position.blankFields().containsAll(fields));
        return fields.isEmpty() || (beganBlank && isUnassigned(node, fields));
    }

    private static boolean isUnassigned(Node node, Set<String> fields) {
        return !node.foreign && node.escaped == null && Collections.disjoint(node.assigned, fields);
    }

    /** Only the input is known to be a tree, and only where the script leaves it as it is. */
    private static Count below(Shape shape, Node holder, String field, Count count) {
        boolean inRegion = shape.region() != null;
        boolean multiplies = !inRegion && field.startsWith("[");
        if (count == Count.REPEATED || (count == Count.ONCE && !multiplies)) {
            return count;
        }
        boolean untouchedTree =
                !holder.assigned.contains(field)
                        && (holder.position == null
                                ? holder.holdsDistinctParts
                                : inRegion || holder.position.region() == null);
        return untouchedTree ? Count.DISTINCT : Count.REPEATED;
    }

    /** Notes, for each position, who else can reach what is emitted there. */
    void judge(Map<Node, Finding> kept, Map<Node, Finding> usedAfter, Suspects suspects) {
        Blame blame = new Blame(site, positions.keySet());
        Function<Node, Finding> emittedTwice =
                node -> blame.emits(node, "may emit it twice in one record");
        positions.forEach(
                (node, shapes) -> {
                    Set<Object> places = new HashSet<>();
                    shapes.forEach(
                            shape -> places.add(shape.region() == null ? shape : shape.region()));
                    boolean twice = places.size() > 1 || repeated.contains(node);
                    for (Shape shape : shapes) {
                        Emission.Part part = emission.part(shape);
                        part.limit(
                                Hold.SHARED, suspects.addUse(whyShared(node, blame), shape.type()));
                        part.limit(Hold.SHARED, node.writtenAtAnyTime);
                        part.limit(Hold.LENT, blame.keeps(node, kept.get(node)));
                        part.limit(Hold.LENT, blame.usesLater(node, usedAfter.get(node)));
                        part.limit(Hold.LENT, whyStandIn(node, shape, blame));
                        if (twice && shapes.size() == 1) {
                            part.repeatInPlace(emittedTwice.apply(node));
                        } else if (twice) {
                            part.repeat(emittedTwice.apply(node));
                        }
                        if (node.position != null) {
                            part.origins().add(node.position);
                        }
                    }
                });
        regions.judge(emission, emittedTwice);
        Map<Node, Finding> carried = new HashMap<>();
        Finding emits = site.finding("emits it");
        positions.keySet().forEach(node -> Heap.reach(Refs.of(node), emits, carried));
        carried.keySet().forEach(node -> emission.carried.add(node.position));
    }

    /** A stand-in from the input is lent already, unless a copy has replaced it. */
    @Nullable
    private static Finding whyStandIn(Node node, Shape shape, Blame blame) {
        Class<?> real = shape.standsFor();
        return real == null || (node.position != null && node.position.standsFor() == real)
                ? null
                : blame.emits(node, "emits a list that the copy turns into a " + real.getName());
    }

    @Nullable
    private Finding whyShared(Node node, Blame blame) {
        return node.isTracked()
                ? blame.escapes(node)
                : blame.emits(node, "emits an object of unknown origin");
    }
}
