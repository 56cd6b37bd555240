package org.apache.flink.reuse.bench;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.reuse.bench.workloads.Workload;
import org.apache.flink.reuse.config.AuditOption;

import picocli.CommandLine.TypeConversionException;

import javax.annotation.Nullable;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A Flink and a setting of {@code pipeline.object-reuse} to time a workload on. */
public enum Variant {
    STOCK_FALSE("stock false", "false"),
    STOCK_TRUE("stock true", "true"),
    AUTO("AUTO", null),
    COPY_PER_OPERATOR("COPY_PER_OPERATOR", "COPY_PER_OPERATOR"),
    DEFAULT("DEFAULT", "DEFAULT"),
    FULL_REUSE("FULL_REUSE", "FULL_REUSE"),
    AUDIT("audit", "COPY_PER_OPERATOR");

    private final String label;
    @Nullable private final String setting;

    Variant(String label, @Nullable String setting) {
        this.label = label;
        this.setting = setting;
    }

    /** Takes a name in any letter case, with a space, {@code -} or {@code _}. */
    static Variant parse(String text) {
        String name = text.strip().toUpperCase(Locale.ROOT).replaceAll("[ -]", "_");
        return Stream.of(values())
                .filter(variant -> variant.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () ->
                                new TypeConversionException(
                                        "'" + text + "' is none of " + Arrays.toString(values())));
    }

    /** The audit is for staging runs, so it is timed only on request. */
    static Set<Variant> usual() {
        return EnumSet.complementOf(EnumSet.of(AUDIT));
    }

    public String label() {
        return label;
    }

    /** The name of the mode that a patched Flink reports. */
    public String modeName() {
        return setting == null ? name() : setting;
    }

    public boolean isStock() {
        return this == STOCK_FALSE || this == STOCK_TRUE;
    }

    /** The stock setting that promises the same as this mode, if there is one. */
    public Optional<Variant> stockCounterpart(Workload.Api api) {
        boolean streaming = api == Workload.Api.STREAMING;
        return switch (this) {
            case STOCK_FALSE, STOCK_TRUE, AUDIT -> Optional.empty();
            case AUTO -> Optional.of(STOCK_FALSE);
            case COPY_PER_OPERATOR -> streaming ? Optional.of(STOCK_FALSE) : Optional.empty();
            case DEFAULT -> Optional.of(streaming ? STOCK_TRUE : STOCK_FALSE);
            case FULL_REUSE -> Optional.of(STOCK_TRUE);
        };
    }

    /** A new configuration that holds the setting as a user would write it. */
    public Configuration configuration() {
        Configuration configuration = new Configuration();
        if (setting != null) {
            configuration.setString(PipelineOptions.OBJECT_REUSE.key(), setting);
        }
        if (this == AUDIT) {
            configuration.setString(AuditOption.KEY, "true");
        }
        return configuration;
    }
}
