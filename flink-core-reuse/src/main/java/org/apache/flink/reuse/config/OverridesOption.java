package org.apache.flink.reuse.config;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code pipeline.object-reuse.overrides}: a mode per operator uid or name. */
public final class OverridesOption {
    public static final String KEY = ReuseOption.KEY + ".overrides";

    /**
     * Flink's map syntax would need quotes around most operator names, which hold colons and
     * commas. Here an entry ends at a mode, so they need none.
     */
    private static final Pattern ENTRY =
            Pattern.compile(
                    "\\G(.+?)[:=](\\W*(?:"
                            + "auto|default|copy[-_]per[-_]operator|full[-_]reuse|true|false"
                            + ")[^\\w,\\n]*)(?:[,\\n]|$)[\\s,]*",
                    Pattern.CASE_INSENSITIVE);

    private static final Pattern BRACES = Pattern.compile("^\\{\\s*|\\s*}$");

    private OverridesOption() {}

    /** The DataStream mode by uid or name. A bad value fails here. */
    public static Map<String, ObjectReuseMode> read(Configuration config) {
        Map<String, ObjectReuseMode> modes = new TreeMap<>();
        for (String key : config.keySet()) {
            if (key.equals(KEY)) {
                addEntries(textOf(config, key), modes);
            } else if (key.startsWith(KEY + ".")) {
                // config.yaml's loader flattens a nested map into one key per entry.
                add(key.substring(KEY.length() + 1), key, textOf(config, key), modes);
            }
        }
        return modes;
    }

    private static void addEntries(String text, Map<String, ObjectReuseMode> modes) {
        String entries = BRACES.matcher(TypedText.unwrap(text)).replaceAll("");
        Matcher entry = ENTRY.matcher(entries);
        int end = 0;
        while (entry.find()) {
            add(entry.group(1), KEY, entry.group(2), modes);
            end = entry.end();
        }
        if (end < entries.length()) {
            throw new IllegalArgumentException(
                    String.format(
                            "Could not parse '%s' for key '%s'. Write OPERATOR:MODE, with commas"
                                    + " between entries and one of %s as the mode.",
                            entries.substring(end), KEY, ReuseSetting.CHOICES));
        }
    }

    private static void add(
            String operator, String key, String value, Map<String, ObjectReuseMode> modes) {
        ObjectReuseMode mode = ReuseSetting.parse(key, value).modeFor(Api.DATA_STREAM);
        ObjectReuseMode earlier = modes.put(TypedText.unwrap(operator), mode);
        if (earlier != null && earlier != mode) {
            throw new IllegalArgumentException(
                    String.format(
                            "'%s' gives '%s' both %s and %s.",
                            KEY, TypedText.unwrap(operator), earlier, mode));
        }
    }

    private static String textOf(Configuration config, String key) {
        return config.get(ConfigOptions.key(key).stringType().defaultValue(""));
    }
}
