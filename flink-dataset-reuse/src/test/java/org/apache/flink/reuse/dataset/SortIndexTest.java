package org.apache.flink.reuse.dataset;

import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

import java.util.Arrays;

import static org.assertj.core.api.Assertions.assertThat;

/** Each segment holds exactly two entries, so that a read or write beyond one fails. */
class SortIndexTest {
    private static final int MAX_KEY = 25;
    private static final int MAX_BYTES = 2 * (Long.BYTES + MAX_KEY);

    @Property(seed = "1")
    void comparesLikeBytes(
            @ForAll @Size(MAX_BYTES) byte[] random,
            @ForAll @IntRange(max = MAX_KEY) int keyBytes,
            @ForAll @IntRange(max = MAX_KEY) int commonPrefix) {
        int entry = Long.BYTES + keyBytes;
        byte[] bytes = Arrays.copyOf(random, 2 * entry);
        System.arraycopy(
                bytes, Long.BYTES, bytes, entry + Long.BYTES, Math.min(commonPrefix, keyBytes));
        MemorySegment index = MemorySegmentFactory.wrap(bytes);

        int expected = index.compare(index, Long.BYTES, entry + Long.BYTES, keyBytes);

        assertThat(Integer.signum(SortIndex.compareKeys(index, 0, index, entry, keyBytes)))
                .isEqualTo(Integer.signum(expected));
    }

    @Property(seed = "1")
    void swapsLikeBytes(
            @ForAll @Size(MAX_BYTES) byte[] random,
            @ForAll @IntRange(max = MAX_KEY) int keyBytes,
            @ForAll boolean withItself) {
        int entry = Long.BYTES + keyBytes;
        int other = withItself ? 0 : entry;
        MemorySegment index = MemorySegmentFactory.wrap(Arrays.copyOf(random, 2 * entry));
        MemorySegment expected = MemorySegmentFactory.wrap(Arrays.copyOf(random, 2 * entry));
        expected.swapBytes(new byte[entry], expected, 0, other, entry);

        SortIndex.swap(index, 0, index, other, keyBytes);

        assertThat(index.getArray()).isEqualTo(expected.getArray());
    }
}
