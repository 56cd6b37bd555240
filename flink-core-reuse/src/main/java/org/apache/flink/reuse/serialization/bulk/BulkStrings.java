package org.apache.flink.reuse.serialization.bulk;

import org.apache.flink.annotation.Internal;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.reuse.serialization.RawMemory;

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

    /** Whether the string is known, without a look at its characters, to be all Latin-1. */
    public static boolean isCompact(String text) {
        return Backing.latin1Of(text) != null;
    }

    /** Writes all characters of a text. */
    public static void write(CharSequence text, DataOutput out) throws IOException {
        byte[] ascii = Backing.latin1Of(text);
        if (ascii != null && isAscii(ascii, 0, ascii.length)) {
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
    public static String read(DataInput in, int length) throws IOException {
        byte[] backing = Backing.arrayOf(in, length);
        if (backing != null) {
            return readInPlace((DataInputDeserializer) in, backing, length);
        }
        byte[] scratch = Scratch.bytes();
        int fetched = fetch(in, scratch, length);
        if (fetched == length && isAscii(scratch, 0, length)) {
            return asciiString(scratch, 0, length);
        }
        char[] chars = charsFor(length);
        decodeFetching(in, scratch, fetched, chars, length);
        return new String(chars, 0, length);
    }

    /** Reads a given, positive number of characters into the start of an array. */
    public static void read(DataInput in, char[] chars, int length) throws IOException {
        byte[] backing = Backing.arrayOf(in, length);
        if (backing != null) {
            decodeInPlace((DataInputDeserializer) in, backing, chars, length);
        } else {
            byte[] scratch = Scratch.bytes();
            decodeFetching(in, scratch, fetch(in, scratch, length), chars, length);
        }
    }

    private static String readInPlace(DataInputDeserializer in, byte[] backing, int length)
            throws IOException {
        int start = in.getPosition();
        if (isAscii(backing, start, length)) {
            in.skipBytes(length);
            return asciiString(backing, start, length);
        }
        char[] chars = charsFor(length);
        decodeInPlace(in, backing, chars, length);
        return new String(chars, 0, length);
    }

    @SuppressWarnings("deprecation") // The one constructor that takes ASCII without a decoder.
    private static String asciiString(byte[] bytes, int start, int length) {
        return new String(bytes, 0, start, length);
    }

    private static char[] charsFor(int length) {
        return length <= Scratch.CHARS ? Scratch.chars() : new char[length];
    }

    private static void decodeInPlace(
            DataInputDeserializer in, byte[] backing, char[] chars, int length) throws IOException {
        int start = in.getPosition();
        long progress = decode(backing, start, start + in.available(), chars, 0, length);
        in.skipBytes(positionOf(progress) - start);
        decodeByteByByte(in, chars, countOf(progress), length);
    }

    private static void decodeFetching(
            DataInput in, byte[] scratch, int firstFetch, char[] chars, int length)
            throws IOException {
        int fetched = firstFetch;
        int count = 0;
        while (true) {
            long progress = decode(scratch, 0, fetched, chars, count, length);
            count = countOf(progress);
            // What is left starts a character, which may go on in the view.
            for (int position = positionOf(progress); position < fetched; ) {
                int c = 0;
                int shift = 0;
                int next;
                do {
                    next = position < fetched ? scratch[position++] : in.readByte();
                    c |= (next & 0x7f) << shift;
                    shift += 7;
                } while (next < 0);
                chars[count++] = (char) c;
            }
            if (length - count < MIN_REFILL) {
                decodeByteByByte(in, chars, count, length);
                return;
            }
            fetched = fetch(in, scratch, length - count);
        }
    }

    /**
     * Decodes for as long as a whole character is sure to lie before the end, and is well-formed.
     *
     * @return how far it got in both arrays, for {@link #positionOf} and {@link #countOf}
     */
    private static long decode(byte[] bytes, int start, int end, char[] chars, int from, int to) {
        int position = start;
        int count = from;
        for (; count < to && position <= end - MAX_BYTES_PER_CHAR; count++) {
            int c = bytes[position++];
            if (c < 0) {
                int second = bytes[position++];
                c = (c & 0x7f) | (second << 7);
                if (second < 0) {
                    int third = bytes[position++];
                    if (third < 0) {
                        position -= MAX_BYTES_PER_CHAR;
                        break;
                    }
                    c = (c & 0x3fff) | (third << 14);
                }
            }
            chars[count] = (char) c;
        }
        return ((long) position << Integer.SIZE) | count;
    }

    private static int positionOf(long progress) {
        return (int) (progress >>> Integer.SIZE);
    }

    private static int countOf(long progress) {
        return (int) progress;
    }

    private static void decodeByteByByte(DataInput in, char[] chars, int from, int to)
            throws IOException {
        for (int count = from; count < to; count++) {
            int next = in.readUnsignedByte();
            int c = next & 0x7f;
            for (int shift = 7; next >= MORE; shift += 7) {
                next = in.readUnsignedByte();
                c |= (next & 0x7f) << shift;
            }
            chars[count] = (char) c;
        }
    }

    /** Copies a given number of characters without decoding them. */
    public static void copy(DataInput in, DataOutput out, int length) throws IOException {
        byte[] scratch = Scratch.bytes();
        int outstanding = length;
        while (outstanding > 0) {
            int fetched = fetch(in, scratch, outstanding);
            outstanding -= fetched;
            if (!isAscii(scratch, 0, fetched)) {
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

    /** The range must lie within the array. */
    private static boolean isAscii(byte[] bytes, int start, int length) {
        long end = (long) start + length;
        long seen = 0;
        if (length >= Long.BYTES) {
            for (int word = 0; word < (length - 1) / Long.BYTES; word++) {
                seen |= RawMemory.getLong(bytes, start + (long) word * Long.BYTES);
            }
            seen |= RawMemory.getLong(bytes, end - Long.BYTES);
        } else if (length >= Integer.BYTES) {
            seen = RawMemory.getInt(bytes, start) | RawMemory.getInt(bytes, end - Integer.BYTES);
        } else {
            for (int i = 0; i < length; i++) {
                seen |= bytes[start + i];
            }
        }
        return (seen & MORE_IN_ANY_BYTE) == 0;
    }
}
