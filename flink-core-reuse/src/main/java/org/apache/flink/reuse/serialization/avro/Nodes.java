package org.apache.flink.reuse.serialization.avro;

import org.apache.flink.reuse.serialization.slot.Pool;

import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.Decoder;

import javax.annotation.Nullable;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The nodes that own objects. Each makes its children on first use, as schemas can be recursive.
 */
final class Nodes {

    private Nodes() {}

    /** Sets every field of one record. */
    static final class RecordNode implements Node {
        private final GenericData data;
        private final Schema schema;
        private final List<Supplier<Node>> plans;
        private final boolean reusable;
        private final Node[] fields;
        @Nullable private IndexedRecord target;

        RecordNode(GenericData data, Schema schema, List<Supplier<Node>> plans, boolean reusable) {
            this.data = data;
            this.schema = schema;
            this.plans = plans;
            this.reusable = reusable;
            this.fields = new Node[plans.size()];
        }

        @Override
        public Object read(Decoder in) throws IOException {
            if (target == null) {
                Arrays.setAll(fields, i -> plans.get(i).get());
            }
            if (target == null || !reusable) {
                target = (IndexedRecord) data.newRecord(null, schema);
            }
            IndexedRecord record = target;
            for (int i = 0; i < fields.length; i++) {
                record.put(i, fields[i].read(in));
            }
            return record;
        }
    }

    /** Has a node for each branch. */
    static final class UnionNode implements Node {
        private final List<Supplier<Node>> plans;
        private final Node[] branches;

        UnionNode(List<Supplier<Node>> plans) {
            this.plans = plans;
            this.branches = new Node[plans.size()];
        }

        @Override
        public Object read(Decoder in) throws IOException {
            int index = in.readIndex();
            if (branches[index] == null) {
                branches[index] = plans.get(index).get();
            }
            return branches[index].read(in);
        }
    }

    /** Refills one list. */
    static final class ArrayNode extends ContainerNode {
        private final Schema schema;
        @Nullable private List<Object> target;

        ArrayNode(Schema schema, Supplier<Node> elements) {
            super(elements);
            this.schema = schema;
        }

        @Override
        public Object read(Decoder in) throws IOException {
            long block = in.readArrayStart();
            if (target == null) {
                target = new GenericData.Array<>((int) block, schema);
            }
            List<Object> list = target;
            list.clear();
            for (int position = 0; block > 0; block = in.arrayNext()) {
                for (long i = 0; i < block; i++) {
                    list.add(element(position++).read(in));
                }
            }
            return list;
        }
    }

    /** Reuses only the values: a used table's capacity would change the order of entries. */
    static final class MapNode extends ContainerNode {
        private final Node keys;

        MapNode(Node keys, Supplier<Node> values) {
            super(values);
            this.keys = keys;
        }

        @Override
        public Object read(Decoder in) throws IOException {
            long block = in.readMapStart();
            Map<Object, Object> map = new HashMap<>((int) block);
            for (int position = 0; block > 0; block = in.mapNext()) {
                for (long i = 0; i < block; i++) {
                    map.put(keys.read(in), element(position++).read(in));
                }
            }
            return map;
        }
    }

    /** Refills one buffer while the length stays the same. */
    static final class BytesNode implements Node {
        @Nullable private ByteBuffer target;

        @Override
        @SuppressWarnings("ByteBufferBackingArray") // The decoder allocates whole heap buffers.
        public Object read(Decoder in) throws IOException {
            target = in.readBytes(target).order(ByteOrder.BIG_ENDIAN);
            if (target.limit() != target.capacity()) {
                // Users call array(), and a fresh read's array has no spare bytes.
                target = ByteBuffer.wrap(Arrays.copyOf(target.array(), target.limit()));
            }
            return target;
        }
    }

    private abstract static class ContainerNode implements Node {
        private final Supplier<Node> plan;
        private final Pool<Node> pool;

        ContainerNode(Supplier<Node> plan) {
            this.plan = plan;
            this.pool = new Pool<>(plan);
        }

        final Node element(int position) {
            return Pool.covers(position + 1L) ? pool.at(position) : plan.get();
        }
    }
}
