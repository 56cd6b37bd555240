package org.apache.flink.reuse.config;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.util.Preconditions;

import java.util.Optional;

/**
 * Reads and writes {@code pipeline.object-reuse} in a Configuration.
 *
 * <p>The user's text is kept as given. With {@code execution.program-config.enabled: false}, Flink
 * refuses a job whose configuration differs from the cluster's by so much as a letter's case.
 */
public final class ReuseOption {
    public static final String KEY = "pipeline.object-reuse";

    /** Holds the word in a job graph, where {@link #KEY} must hold a Boolean. */
    static final ConfigOption<String> SHIPPED_WORD =
            ConfigOptions.key("$internal.pipeline.object-reuse-mode").stringType().noDefaultValue();

    /** Is present in a job graph whose word means true, where {@link #KEY} must hold false. */
    static final String SHIPPED_FLAG = "$internal.pipeline.object-reuse-enabled";

    static final ConfigOption<String> TEXT = ConfigOptions.key(KEY).stringType().noDefaultValue();

    private ReuseOption() {}

    public static ReuseSetting read(ReadableConfig config) {
        return config.getOptional(TEXT)
                .map(text -> ReuseSetting.parse(config.getOptional(SHIPPED_WORD).orElse(text)))
                .orElse(ReuseSetting.AUTO);
    }

    /** Turns this key's raw value into a Boolean, and leaves any other key's alone. */
    public static Optional<Object> wordAsFlag(
            Configuration config, String key, Optional<Object> rawValue) {
        if (!KEY.equals(key) || !rawValue.isPresent()) {
            return rawValue;
        }
        if (config.containsKey(SHIPPED_FLAG)) {
            return Optional.of(true);
        }
        if (rawValue.get() instanceof Boolean) {
            return rawValue;
        }
        return Optional.of(ReuseSetting.parse(rawValue.get().toString()).flagFor(Api.DATA_STREAM));
    }

    public static void setMode(Configuration config, ObjectReuseMode mode) {
        Preconditions.checkNotNull(mode, "The object reuse mode must not be null.");
        set(config, ReuseSetting.valueOf(mode.name()));
    }

    public static void setFlag(Configuration config, boolean enabled) {
        // Batch Table jobs enable reuse by themselves, which must not weaken the user's choice.
        if (!enabled || read(config) != ReuseSetting.FULL_REUSE) {
            set(config, enabled ? ReuseSetting.TRUE : ReuseSetting.FALSE);
        }
    }

    /** Takes over the setting of {@code source}, if it has one. A bad value fails here. */
    public static void copy(ReadableConfig source, Configuration target) {
        Optional<String> text = source.getOptional(TEXT);
        if (text.isPresent()) {
            ReuseSetting setting = read(source);
            boolean shipped = source.getOptional(SHIPPED_WORD).isPresent();
            write(target, shipped ? setting.name() : text.get());
        }
    }

    /**
     * Splits a key for a nested YAML file. Our key has a value of its own, so the keys below it
     * must stay dotted: one would replace the other.
     */
    public static String[] yamlPath(String key) {
        return key.startsWith(KEY + ".") ? key.split("\\.", 2) : key.split("\\.");
    }

    static boolean isStockValue(String text) {
        return text.equals("true") || text.equals("false");
    }

    private static void set(Configuration config, ReuseSetting setting) {
        if (!config.contains(TEXT) || read(config) != setting) {
            write(
                    config,
                    setting.isWord()
                            ? setting.name()
                            : String.valueOf(setting == ReuseSetting.TRUE));
        }
    }

    private static void write(Configuration config, String text) {
        config.removeConfig(SHIPPED_WORD);
        config.removeKey(SHIPPED_FLAG);
        if (isStockValue(text)) {
            config.set(PipelineOptions.OBJECT_REUSE, Boolean.valueOf(text));
        } else {
            config.set(TEXT, text);
        }
    }
}
