package org.apache.flink.reuse.serialization.slot;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.GenericArraySerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.MapSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.util.CollectionUtil;

import javax.annotation.Nullable;

import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Object arrays, lists and maps whose elements can be reused. Where they cannot, the container is a
 * small part of what a read allocates, and is read fresh with them.
 */
@SuppressWarnings("serial")
final class ContainerSlots {

    private ContainerSlots() {}

    @Nullable
    static <E> Supplier<TypeSerializer<E[]>> plan(GenericArraySerializer<E> array) {
        Supplier<TypeSerializer<E>> elements = Slots.planElement(array.getComponentSerializer());
        return elements == null ? null : () -> new ArraySlot<>(array, elements);
    }

    @Nullable
    static <E> Supplier<TypeSerializer<List<E>>> plan(ListSerializer<E> list) {
        Supplier<TypeSerializer<E>> elements = Slots.planElement(list.getElementSerializer());
        return elements == null ? null : () -> new ListSlot<>(list, elements);
    }

    @Nullable
    static <K, V> Supplier<TypeSerializer<Map<K, V>>> plan(MapSerializer<K, V> map) {
        Supplier<TypeSerializer<V>> values = Slots.planElement(map.getValueSerializer());
        return values == null ? null : () -> new MapSlot<>(map, values);
    }

    private abstract static class ContainerSlot<C, E> extends Slot<C> {
        private final TypeSerializer<E> fresh;
        private final Pool<TypeSerializer<E>> pool;

        ContainerSlot(
                TypeSerializer<C> serializer,
                TypeSerializer<E> fresh,
                Supplier<TypeSerializer<E>> elements) {
            super(serializer);
            this.fresh = fresh;
            this.pool = new Pool<>(elements);
        }

        final E readElement(DataInputView in, int position, int size) throws IOException {
            return (Pool.covers(size) ? pool.at(position) : fresh).deserialize(in);
        }
    }

    private static final class ArraySlot<E> extends ContainerSlot<E[], E> {
        private E[] target;

        ArraySlot(GenericArraySerializer<E> serializer, Supplier<TypeSerializer<E>> elements) {
            super(serializer, serializer.getComponentSerializer(), elements);
            this.target = serializer.createInstance();
        }

        @Override
        @SuppressWarnings("unchecked")
        public E[] deserialize(DataInputView in) throws IOException {
            int length = in.readInt();
            if (target.length != length) {
                target = (E[]) Array.newInstance(target.getClass().getComponentType(), length);
            }
            E[] array = target;
            for (int i = 0; i < length; i++) {
                E element = in.readBoolean() ? readElement(in, i, length) : null;
                // Mostly it is there already, and a load is cheaper than a store's barriers.
                if (array[i] != element) {
                    array[i] = element;
                }
            }
            return array;
        }
    }

    private static final class ListSlot<E> extends ContainerSlot<List<E>, E> {
        private final ArrayList<E> target = new ArrayList<>();

        ListSlot(ListSerializer<E> serializer, Supplier<TypeSerializer<E>> elements) {
            super(serializer, serializer.getElementSerializer(), elements);
        }

        @Override
        public List<E> deserialize(DataInputView in) throws IOException {
            int size = in.readInt();
            if (size < 0) {
                throw new IOException("Corrupt stream: a list cannot have " + size + " elements.");
            }
            while (target.size() > size) {
                target.remove(target.size() - 1);
            }
            target.ensureCapacity(size);
            for (int i = 0; i < size; i++) {
                E element = readElement(in, i, size);
                if (i == target.size()) {
                    target.add(element);
                } else if (target.get(i) != element) {
                    target.set(i, element);
                }
            }
            return target;
        }
    }

    /**
     * The table and the keys are new: a used table's capacity would change the order of entries.
     */
    private static final class MapSlot<K, V> extends ContainerSlot<Map<K, V>, V> {
        private final TypeSerializer<K> keys;

        MapSlot(MapSerializer<K, V> serializer, Supplier<TypeSerializer<V>> values) {
            super(serializer, serializer.getValueSerializer(), values);
            this.keys = serializer.getKeySerializer();
        }

        @Override
        public Map<K, V> deserialize(DataInputView in) throws IOException {
            int size = in.readInt();
            Map<K, V> map = CollectionUtil.newHashMapWithExpectedSize(size);
            for (int i = 0; i < size; i++) {
                map.put(keys.deserialize(in), in.readBoolean() ? null : readElement(in, i, size));
            }
            return map;
        }
    }
}
