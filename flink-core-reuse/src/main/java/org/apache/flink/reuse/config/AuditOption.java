package org.apache.flink.reuse.config;

import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ReadableConfig;

/** Reads {@code pipeline.object-reuse.audit}. */
public final class AuditOption {
    public static final String KEY = ReuseOption.KEY + ".audit";

    private static final ConfigOption<String> TEXT =
            ConfigOptions.key(KEY).stringType().defaultValue("false");

    private AuditOption() {}

    public static boolean isOn(ReadableConfig config) {
        String text = config.get(TEXT);
        String word = TypedText.word(text);
        if (!word.equals("TRUE") && !word.equals("FALSE")) {
            throw TypedText.badValue(KEY, text, "true, false");
        }
        return word.equals("TRUE");
    }
}
