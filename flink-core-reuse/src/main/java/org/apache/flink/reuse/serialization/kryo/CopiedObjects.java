package org.apache.flink.reuse.serialization.kryo;

import javax.annotation.Nullable;

import java.util.IdentityHashMap;

/**
 * The objects of one record that have been copied so far. It searches a short list, and hashes only
 * once the record outgrows that: a new object's first identity hash is a call into the JVM.
 */
final class CopiedObjects {

    private static final int LIST_CAPACITY = 32;

    private final Object[] originals = new Object[LIST_CAPACITY];
    private final Object[] copies = new Object[LIST_CAPACITY];
    private final int expectedSize;
    private int listed;
    @Nullable private IdentityHashMap<Object, Object> hashed;

    CopiedObjects(int expectedSize) {
        this.expectedSize = expectedSize;
        if (expectedSize > LIST_CAPACITY) {
            startHashing();
        }
    }

    int size() {
        return hashed != null ? hashed.size() : listed;
    }

    @Nullable
    Object get(Object original) {
        if (hashed != null) {
            return hashed.get(original);
        }
        // From the end, where the newer of two entries for one object is.
        for (int i = listed - 1; i >= 0; i--) {
            if (originals[i] == original) {
                return copies[i];
            }
        }
        return null;
    }

    void put(Object original, Object copy) {
        if (hashed == null && listed == LIST_CAPACITY) {
            startHashing();
        }
        if (hashed != null) {
            hashed.put(original, copy);
        } else {
            originals[listed] = original;
            copies[listed++] = copy;
        }
    }

    private void startHashing() {
        hashed = new IdentityHashMap<>(Math.max(expectedSize, 2 * LIST_CAPACITY));
        for (int i = 0; i < listed; i++) {
            hashed.put(originals[i], copies[i]);
        }
    }
}
