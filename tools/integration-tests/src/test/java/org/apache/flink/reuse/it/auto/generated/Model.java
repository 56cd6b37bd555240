package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.types.Row;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** The classes that generated functions use. */
public final class Model {
    /** All that the functions of a run have seen, which is the run's result. */
    public static final StringBuilder TRACE = new StringBuilder();

    private Model() {}

    public static void trace(String seen) {
        TRACE.append(seen).append('\n');
    }

    public static String show(Row row) {
        return row.getKind().shortString()
                + (int) row.getField(0)
                + (Part) row.getField(1)
                + Arrays.toString((int[]) row.getField(2));
    }

    public static class Part implements Serializable {
        public int count;

        public Part() {}

        public Part(int count) {
            this.count = count;
        }

        public void add(int amount) {
            count += amount + 1;
        }

        @Override
        public String toString() {
            return "p" + count;
        }
    }

    public static class Item implements Serializable {
        public long id;
        public Part left;
        public transient int memo;
        private Part right;

        public Item() {}

        public Item(Part left, Part right) {
            this.left = left;
            this.right = right;
        }

        public Part getRight() {
            return right;
        }

        public void setRight(Part right) {
            this.right = right;
        }

        public void touch() {}

        @Override
        public String toString() {
            return "item(" + id + " " + memo + " " + left + " " + right + ")";
        }
    }

    /** Writes where the declared class does not. */
    public static class Special extends Item {
        public Special() {}

        public Special(Part left, Part right) {
            super(left, right);
        }

        @Override
        public void touch() {
            left.count++;
        }
    }

    public record Twins(Part first, Part second) implements Serializable {}

    /** Its list goes through Kryo. */
    public static class Basket implements Serializable {
        public Part top;
        public List<Part> parts;

        public Basket() {}

        public Basket(Part top, List<Part> parts) {
            this.top = top;
            this.parts = parts;
        }

        @Override
        public String toString() {
            return "basket(" + top + " " + parts + ")";
        }
    }

    /** Carries an object up the stack, and up the chain if its own function does not catch it. */
    public static class Thrown extends RuntimeException {
        public final transient Object load;

        public Thrown(Object load) {
            super(null, null, false, false);
            this.load = load;
        }
    }

    /** The load of the {@link Thrown} that caused a failure, or else null. */
    public static Object loadOf(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return cause instanceof Thrown thrown ? thrown.load : null;
    }
}
