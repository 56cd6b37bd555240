package org.apache.flink.reuse.config;

import java.util.Locale;
import java.util.regex.Pattern;

/** Values as people type them. flink-conf.yaml and SQL's SET hand over quotes and padding. */
final class TypedText {
    private static final Pattern WRAPPING =
            Pattern.compile("^[\\s\\h\"'\u2018-\u201d]+|[\\s\\h\"'\u2018-\u201d]+$");

    private TypedText() {}

    static String unwrap(String text) {
        return WRAPPING.matcher(text).replaceAll("");
    }

    /** The text in the spelling of an enum constant. */
    static String word(String text) {
        return unwrap(text).replace('-', '_').toUpperCase(Locale.ROOT);
    }

    static IllegalArgumentException badValue(String key, String text, String choices) {
        return new IllegalArgumentException(
                String.format(
                        "Could not parse value '%s' for key '%s'. Use one of %s.",
                        text, key, choices));
    }
}
