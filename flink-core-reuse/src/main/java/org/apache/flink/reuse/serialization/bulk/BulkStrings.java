package org.apache.flink.reuse.serialization.bulk;

import org.apache.flink.annotation.Internal;
import org.apache.flink.core.memory.DataOutputSerializer;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * The characters of {@link org.apache.flink.types.StringValue}'s format, many at a time. The caller
 * has handled the length before them.
 *
 * <p>Each UTF-16 unit takes one to three bytes of seven bits, lowest first, and the high bit says
 * that another follows. So ASCII text is its own encoding, and {@code n} outstanding characters are
 * at least {@code n} bytes, which can be fetched from any view without reading too far.
 */
@Internal
public final class BulkStrings {

    /** Below this many characters, a call per byte is cheaper. */
    public static final int MIN_LENGTH = 4;

    /** Fetching pays only while this many characters are outstanding, once text is not ASCII. */
    private static final int MIN_REFILL = 12;

    private static final int MAX_BYTES_PER_CHAR = 3;
    private static final int MORE = 0x80;
    private static final long MORE_IN_ANY_BYTE = 0x8080808080808080L;

    private BulkStrings() {}

    /** Writes all characters of a text. */
    public static void write(CharSequence text, DataOutput out) throws IOException {
        byte[] ascii = text instanceof String ? RawMemory.latin1Bytes((String) text) : null;
        if (ascii != null && isAscii(ascii, ascii.length)) {
            if (out.getClass() == DataOutputSerializer.class) {
                ((DataOutputSerializer) out).write(ascii, 0, ascii.length);
            } else {
                writeCopyOf(ascii, out);
            }
        } else {
            encode(text, out);
        }
    }

    /** An unknown view might change or keep the array it is given, so it never sees a String's. */
    private static void writeCopyOf(byte[] ascii, DataOutput out) throws IOException {
        byte[] scratch = Scratch.bytes();
        for (int done = 0, count; done < ascii.length; done += count) {
            count = Math.min(ascii.length - done, Scratch.BYTES);
            System.arraycopy(ascii, done, scratch, 0, count);
            out.write(scratch, 0, count);
        }
    }

    private static void encode(CharSequence text, DataOutput out) throws IOException {
        int length = text.length();
        if (out.getClass() == DataOutputSerializer.class) {
            DataOutputSerializer direct = (DataOutputSerializer) out;
            byte[] buffer = direct.getSharedBuffer();
            if (buffer.length - direct.length() >= (long) MAX_BYTES_PER_CHAR * length) {
                direct.setPositionUnsafe(encode(text, 0, length, buffer, direct.length()));
                return;
            }
        }
        byte[] scratch = Scratch.bytes();
        for (int done = 0, count; done < length; done += count) {
            count = Math.min(length - done, Scratch.BYTES / MAX_BYTES_PER_CHAR);
            out.write(scratch, 0, encode(text, done, done + count, scratch, 0));
        }
    }

    private static int encode(CharSequence text, int from, int to, byte[] target, int start) {
        int position = start;
        for (int i = from; i < to; i++) {
            int c = text.charAt(i);
            if (c < 1 << 7) {
                target[position++] = (byte) c;
            } else if (c < 1 << 14) {
                target[position++] = (byte) (c | MORE);
                target[position++] = (byte) (c >>> 7);
            } else {
                target[position++] = (byte) (c | MORE);
                target[position++] = (byte) (c >>> 7 | MORE);
                target[position++] = (byte) (c >>> 14);
            }
        }
        return position;
    }

    /** Reads a string of a given, positive length. */
    @SuppressWarnings("deprecation") // The one constructor that takes ASCII without a decoder.
    public static String read(DataInput in, int length) throws IOException {
        byte[] scratch = Scratch.bytes();
        int fetched = fetch(in, scratch, length);
        if (fetched == length && isAscii(scratch, length)) {
            return new String(scratch, 0, 0, length);
        }
        char[] chars = length <= Scratch.CHARS ? Scratch.chars() : new char[length];
        decode(in, scratch, fetched, chars, length);
        return new String(chars, 0, length);
    }

    /** Reads a given, positive number of characters into the start of an array. */
    public static void read(DataInput in, char[] chars, int length) throws IOException {
        byte[] scratch = Scratch.bytes();
        decode(in, scratch, fetch(in, scratch, length), chars, length);
    }

    private static void decode(DataInput in, byte[] scratch, int fetched, char[] chars, int length)
            throws IOException {
        int count = decodeFetched(in, scratch, fetched, chars, 0);
        while (length - count >= MIN_REFILL) {
            count = decodeFetched(in, scratch, fetch(in, scratch, length - count), chars, count);
        }
        for (; count < length; count++) {
            int first = in.readUnsignedByte();
            chars[count] = first < MORE ? (char) first : finishChar(in, first & ~MORE, 7);
        }
    }

    /** Decodes every character that starts in the fetched bytes, and returns the new count. */
    private static int decodeFetched(
            DataInput in, byte[] scratch, int fetched, char[] chars, int start) throws IOException {
        int count = start;
        int position = 0;
        while (position < fetched) {
            int next = scratch[position++];
            int c = next & 0x7f;
            for (int shift = 7; next < 0; shift += 7) {
                if (position == fetched) {
                    chars[count] = finishChar(in, c, shift);
                    return count + 1;
                }
                next = scratch[position++];
                c |= (next & 0x7f) << shift;
            }
            chars[count++] = (char) c;
        }
        return count;
    }

    private static char finishChar(DataInput in, int lowBits, int bitsRead) throws IOException {
        int c = lowBits;
        int shift = bitsRead;
        int next;
        do {
            next = in.readUnsignedByte();
            c |= (next & 0x7f) << shift;
            shift += 7;
        } while (next >= MORE);
        return (char) c;
    }

    /** Copies a given number of characters without decoding them. */
    public static void copy(DataInput in, DataOutput out, int length) throws IOException {
        byte[] scratch = Scratch.bytes();
        int outstanding = length;
        while (outstanding > 0) {
            int fetched = fetch(in, scratch, outstanding);
            outstanding -= fetched;
            if (!isAscii(scratch, fetched)) {
                for (int i = 0; i < fetched; i++) {
                    outstanding += scratch[i] >>> 31;
                }
            }
            out.write(scratch, 0, fetched);
        }
    }

    private static int fetch(DataInput in, byte[] scratch, int outstanding) throws IOException {
        int count = Math.min(outstanding, Scratch.BYTES);
        in.readFully(scratch, 0, count);
        return count;
    }

    /** Looks at the first {@code length} bytes, which the array must have. */
    private static boolean isAscii(byte[] bytes, int length) {
        long seen = 0;
        if (length >= Long.BYTES) {
            int lastWord = length - Long.BYTES;
            for (int i = 0; i < lastWord; i += Long.BYTES) {
                seen |= RawMemory.getLong(bytes, i);
            }
            seen |= RawMemory.getLong(bytes, lastWord);
        } else if (length >= Integer.BYTES) {
            seen = RawMemory.getInt(bytes, 0) | RawMemory.getInt(bytes, length - Integer.BYTES);
        } else {
            for (int i = 0; i < length; i++) {
                seen |= bytes[i];
            }
        }
        return (seen & MORE_IN_ANY_BYTE) == 0;
    }
}
