package org.apache.flink.reuse.pojo;

import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.reuse.codegen.MethodBuilder;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import java.util.ArrayList;
import java.util.List;

/**
 * A fixed number of bytes that pass to or from a view in as few calls as possible: longs, then an
 * int, a short and a byte as needed. Views are big-endian, so the bytes are those that one call per
 * field and flag gives. The run is held in local variables, which leaves a codec free of state.
 */
final class ByteRun {

    private static final Primitive[] WORDS = {
        Primitive.LONG, Primitive.INT, Primitive.SHORT, Primitive.BYTE
    };
    private static final String[] WORD_NAMES = {"Long", "Int", "Short", "Byte"};

    private final MethodBuilder code;
    private final List<Piece> pieces = new ArrayList<>();
    private int length;

    ByteRun(MethodBuilder code) {
        this.code = code;
    }

    /** Reads a run from the view in the given argument. */
    static ByteRun read(MethodBuilder code, int viewArgument, int length) {
        ByteRun run = new ByteRun(code);
        for (int word = 0; word < WORDS.length; word++) {
            while (length - run.length >= WORDS[word].bytes) {
                code.loadArg(viewArgument);
                code.call(DataInputView.class, "read" + WORD_NAMES[word]);
                WORDS[word].toBits(code);
                run.append(WORDS[word].bytes);
            }
        }
        return run;
    }

    /** Takes a long from the stack, and appends its low bytes. The others must be zero. */
    void append(int bytes) {
        pieces.add(new Piece(length, length + bytes, code.storeNew(Type.LONG_TYPE)));
        length += bytes;
    }

    void appendZero() {
        length++;
    }

    /** Writes the run to the view in the given argument, and starts a new one. */
    void flush(int viewArgument) {
        int written = 0;
        for (int word = 0; word < WORDS.length; word++) {
            for (; length - written >= WORDS[word].bytes; written += WORDS[word].bytes) {
                code.loadArg(viewArgument);
                load(written, WORDS[word].bytes);
                if (WORDS[word] != Primitive.LONG) {
                    code.visitInsn(Opcodes.L2I);
                }
                code.call(DataOutputView.class, "write" + WORD_NAMES[word]);
            }
        }
        pieces.clear();
        length = 0;
    }

    /** Pushes a long with these bytes at its low end. Earlier bytes may stand above them. */
    void load(int offset, int bytes) {
        int end = offset + bytes;
        int terms = 0;
        for (Piece piece : pieces) {
            if (piece.start < end && offset < piece.end) {
                code.loadLocal(piece.local);
                if (piece.end != end) {
                    code.push(Byte.SIZE * Math.abs(end - piece.end));
                    code.visitInsn(piece.end < end ? Opcodes.LSHL : Opcodes.LUSHR);
                }
                if (terms++ > 0) {
                    code.visitInsn(Opcodes.LOR);
                }
            }
        }
        if (terms == 0) {
            code.push(0L);
        }
    }

    /** Pushes a long that is zero only if the bytes at all these offsets are. */
    void loadAny(List<Integer> offsets) {
        code.push(0L);
        for (Piece piece : pieces) {
            long mask = 0;
            for (int offset : offsets) {
                if (piece.start <= offset && offset < piece.end) {
                    mask |= 0xFFL << (Byte.SIZE * (piece.end - 1 - offset));
                }
            }
            if (mask != 0) {
                code.loadLocal(piece.local);
                code.push(mask);
                code.visitInsn(Opcodes.LAND);
                code.visitInsn(Opcodes.LOR);
            }
        }
    }

    /** The bytes from start to before end, at the low end of a long variable. */
    private static final class Piece {
        final int start;
        final int end;
        final int local;

        Piece(int start, int end, int local) {
            this.start = start;
            this.end = end;
            this.local = local;
        }
    }
}
