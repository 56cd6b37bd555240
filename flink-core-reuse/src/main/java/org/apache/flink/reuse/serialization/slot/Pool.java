package org.apache.flink.reuse.serialization.slot;

import org.apache.flink.annotation.Internal;

import java.util.ArrayList;
import java.util.function.Supplier;

/** A reader for each position in a container, made when that position is first reached. */
@Internal
public final class Pool<R> {

    /** Beyond this, targets no longer fit in a processor's cache, and only double the memory. */
    private static final int MAX_SIZE = 4096;

    private final ArrayList<R> readers = new ArrayList<>();
    private final Supplier<? extends R> factory;

    public Pool(Supplier<? extends R> factory) {
        this.factory = factory;
    }

    /** Whether a container of this size is worth reading through a pool. */
    public static boolean covers(long size) {
        return size <= MAX_SIZE;
    }

    public R at(int position) {
        while (readers.size() <= position) {
            readers.add(factory.get());
        }
        return readers.get(position);
    }
}
