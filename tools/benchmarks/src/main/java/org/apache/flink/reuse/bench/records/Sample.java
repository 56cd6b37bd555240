package org.apache.flink.reuse.bench.records;

/** Field values made from a record's number, cheap enough to stay out of the figure. */
public final class Sample {
    /** The number of distinct values of {@link #account}. */
    public static final int ACCOUNTS = 1024;

    /** The number of line items that makes a record large. */
    public static final int MANY_ITEMS = 24;

    private Sample() {}

    public static int account(long id) {
        return (int) (id * 37) & (ACCOUNTS - 1);
    }

    /** Zero for one record in 61, which the first filter of a chain drops. */
    public static int quantity(long id) {
        return (int) (id % 61);
    }

    public static long cents(long id) {
        return 199 + (id * 7919 & 0x3FFF);
    }

    public static String product(long id) {
        return switch ((int) id & 3) {
            case 0 -> "stainless steel kettle";
            case 1 -> "desk lamp";
            case 2 -> "wireless keyboard, compact";
            default -> "cotton bath towel";
        };
    }

    public static String sku(long id) {
        return switch ((int) id & 3) {
            case 0 -> "KIT-20417-SS";
            case 1 -> "LMP-00932-BK";
            case 2 -> "KEY-77105-US";
            default -> "TWL-31288-WH";
        };
    }

    public static String country(long id) {
        return switch ((int) (id >> 2) & 3) {
            case 0 -> "DE";
            case 1 -> "US";
            case 2 -> "JP";
            default -> "BR";
        };
    }
}
