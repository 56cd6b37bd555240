package org.apache.flink.reuse.dataset;

import org.apache.flink.core.memory.MemorySegment;

/**
 * Compares and swaps the entries of a sorter's index a word at a time. An entry is an eight-byte
 * pointer followed by a few bytes of normalized key, which is too short for bulk copies to pay.
 */
public final class SortIndex {
    private SortIndex() {}

    /** Compares the keys of the entries at the given offsets as unsigned bytes. */
    public static int compareKeys(
            MemorySegment first,
            int firstEntry,
            MemorySegment second,
            int secondEntry,
            int keyBytes) {
        int rest = keyBytes;
        for (int at = Long.BYTES; rest >= Long.BYTES; at += Long.BYTES, rest -= Long.BYTES) {
            long a = first.getLongBigEndian(firstEntry + at);
            long b = second.getLongBigEndian(secondEntry + at);
            if (a != b) {
                return Long.compareUnsigned(a, b);
            }
        }
        if (rest == 0) {
            return 0;
        }
        // The entry's last word stays within the segment. The shift drops what precedes the rest.
        int shift = Long.SIZE - rest * Byte.SIZE;
        return Long.compareUnsigned(
                first.getLongBigEndian(firstEntry + keyBytes) << shift,
                second.getLongBigEndian(secondEntry + keyBytes) << shift);
    }

    public static void swap(
            MemorySegment first,
            int firstEntry,
            MemorySegment second,
            int secondEntry,
            int keyBytes) {
        // The last word may overlap the one before it, so it is read first and written last.
        long firstEnd = first.getLong(firstEntry + keyBytes);
        long secondEnd = second.getLong(secondEntry + keyBytes);
        for (int at = 0; at < keyBytes; at += Long.BYTES) {
            long word = first.getLong(firstEntry + at);
            first.putLong(firstEntry + at, second.getLong(secondEntry + at));
            second.putLong(secondEntry + at, word);
        }
        first.putLong(firstEntry + keyBytes, secondEnd);
        second.putLong(secondEntry + keyBytes, firstEnd);
    }
}
