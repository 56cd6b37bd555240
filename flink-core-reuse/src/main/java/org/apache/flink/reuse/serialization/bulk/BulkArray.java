package org.apache.flink.reuse.serialization.bulk;

import org.apache.flink.annotation.Internal;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.reuse.serialization.RawMemory;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * The elements of one kind of primitive array, many at a time, as {@link DataOutput} writes them.
 * The caller has handled the length before them.
 *
 * @param <A> the array type
 */
@Internal
public abstract class BulkArray<A> {

    /** Below this many elements, a call per element is cheaper. */
    public static final int MIN_LENGTH = 24;

    public static final BulkArray<int[]> INTS = new Ints();
    public static final BulkArray<long[]> LONGS = new Longs();
    public static final BulkArray<float[]> FLOATS = new Floats();
    public static final BulkArray<double[]> DOUBLES = new Doubles();

    private final int width;

    private BulkArray(int width) {
        this.width = width;
    }

    /**
     * Writes all elements, or none.
     *
     * @return false if the caller must write them one by one
     */
    public final boolean tryWrite(A array, DataOutput out) throws IOException {
        int length = length(array);
        if (length < MIN_LENGTH) {
            return false;
        }
        if (out.getClass() == DataOutputSerializer.class) {
            DataOutputSerializer direct = (DataOutputSerializer) out;
            byte[] buffer = direct.getSharedBuffer();
            int position = direct.length();
            if (position >= 0 && buffer.length - position >= (long) width * length) {
                encode(array, 0, length, buffer, position);
                direct.setPositionUnsafe(position + width * length);
                return true;
            }
        } else if (hasNaN(array)) {
            // Some views keep a NaN's bits, and others write the canonical one.
            return false;
        }
        byte[] scratch = Scratch.bytes();
        for (int done = 0, count; done < length; done += count) {
            count = Math.min(length - done, Scratch.BYTES / width);
            encode(array, done, count, scratch, 0);
            out.write(scratch, 0, count * width);
        }
        return true;
    }

    /** Fills the whole array, and returns it. */
    public final A read(DataInput in, A array) throws IOException {
        int length = length(array);
        if (length < MIN_LENGTH) {
            readEach(in, array);
            return array;
        }
        byte[] backing = Backing.arrayOf(in, (long) width * length);
        if (backing != null) {
            decode(backing, ((DataInputDeserializer) in).getPosition(), array, 0, length);
            in.skipBytes(width * length);
            return array;
        }
        byte[] scratch = Scratch.bytes();
        for (int done = 0, count; done < length; done += count) {
            count = Math.min(length - done, Scratch.BYTES / width);
            in.readFully(scratch, 0, count * width);
            decode(scratch, 0, array, done, count);
        }
        return array;
    }

    abstract int length(A array);

    abstract void readEach(DataInput in, A array) throws IOException;

    abstract void encode(A array, int from, int count, byte[] target, int position);

    abstract void decode(byte[] source, int position, A array, int from, int count);

    boolean hasNaN(A array) {
        return false;
    }

    private static final class Ints extends BulkArray<int[]> {
        Ints() {
            super(Integer.BYTES);
        }

        @Override
        int length(int[] array) {
            return array.length;
        }

        @Override
        void readEach(DataInput in, int[] array) throws IOException {
            for (int i = 0; i < array.length; i++) {
                array[i] = in.readInt();
            }
        }

        @Override
        void encode(int[] array, int from, int count, byte[] target, int position) {
            for (int i = 0; i < count; i++) {
                RawMemory.putInt(target, position + (long) i * Integer.BYTES, array[from + i]);
            }
        }

        @Override
        void decode(byte[] source, int position, int[] array, int from, int count) {
            for (int i = 0; i < count; i++) {
                array[from + i] = RawMemory.getInt(source, position + (long) i * Integer.BYTES);
            }
        }
    }

    private static final class Longs extends BulkArray<long[]> {
        Longs() {
            super(Long.BYTES);
        }

        @Override
        int length(long[] array) {
            return array.length;
        }

        @Override
        void readEach(DataInput in, long[] array) throws IOException {
            for (int i = 0; i < array.length; i++) {
                array[i] = in.readLong();
            }
        }

        @Override
        void encode(long[] array, int from, int count, byte[] target, int position) {
            for (int i = 0; i < count; i++) {
                RawMemory.putLong(target, position + (long) i * Long.BYTES, array[from + i]);
            }
        }

        @Override
        void decode(byte[] source, int position, long[] array, int from, int count) {
            for (int i = 0; i < count; i++) {
                array[from + i] = RawMemory.getLong(source, position + (long) i * Long.BYTES);
            }
        }
    }

    private static final class Floats extends BulkArray<float[]> {
        Floats() {
            super(Float.BYTES);
        }

        @Override
        int length(float[] array) {
            return array.length;
        }

        @Override
        void readEach(DataInput in, float[] array) throws IOException {
            for (int i = 0; i < array.length; i++) {
                array[i] = in.readFloat();
            }
        }

        @Override
        void encode(float[] array, int from, int count, byte[] target, int position) {
            for (int i = 0; i < count; i++) {
                RawMemory.putInt(
                        target,
                        position + (long) i * Float.BYTES,
                        Float.floatToIntBits(array[from + i]));
            }
        }

        @Override
        void decode(byte[] source, int position, float[] array, int from, int count) {
            for (int i = 0; i < count; i++) {
                array[from + i] =
                        Float.intBitsToFloat(
                                RawMemory.getInt(source, position + (long) i * Float.BYTES));
            }
        }

        @Override
        boolean hasNaN(float[] array) {
            for (float element : array) {
                if (Float.isNaN(element)) {
                    return true;
                }
            }
            return false;
        }
    }

    private static final class Doubles extends BulkArray<double[]> {
        Doubles() {
            super(Double.BYTES);
        }

        @Override
        int length(double[] array) {
            return array.length;
        }

        @Override
        void readEach(DataInput in, double[] array) throws IOException {
            for (int i = 0; i < array.length; i++) {
                array[i] = in.readDouble();
            }
        }

        @Override
        void encode(double[] array, int from, int count, byte[] target, int position) {
            for (int i = 0; i < count; i++) {
                RawMemory.putLong(
                        target,
                        position + (long) i * Double.BYTES,
                        Double.doubleToLongBits(array[from + i]));
            }
        }

        @Override
        void decode(byte[] source, int position, double[] array, int from, int count) {
            for (int i = 0; i < count; i++) {
                array[from + i] =
                        Double.longBitsToDouble(
                                RawMemory.getLong(source, position + (long) i * Double.BYTES));
            }
        }

        @Override
        boolean hasNaN(double[] array) {
            for (double element : array) {
                if (Double.isNaN(element)) {
                    return true;
                }
            }
            return false;
        }
    }
}
