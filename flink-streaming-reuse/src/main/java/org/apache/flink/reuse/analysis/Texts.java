package org.apache.flink.reuse.analysis;

import org.apache.flink.reuse.serialization.bulk.BulkStrings;

/** Which strings are {@link Shape#NORMAL}: those that come back from UTF-8 as they are. */
public final class Texts {
    private Texts() {}

    /** UTF-8 has a question mark for half of a surrogate pair. */
    public static boolean isWellFormed(String text) {
        return BulkStrings.isCompact(text) || !hasLoneSurrogate(text);
    }

    private static boolean hasLoneSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                if (Character.isBmpCodePoint(text.codePointAt(i))) {
                    return true;
                }
                i++;
            }
        }
        return false;
    }
}
