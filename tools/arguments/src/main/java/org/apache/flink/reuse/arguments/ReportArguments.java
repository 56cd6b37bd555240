package org.apache.flink.reuse.arguments;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

import java.util.Arrays;

/** The options that {@code explain} has beyond {@link JobArguments}. */
public final class ReportArguments {
    public static final String DESCRIPTION =
            "Shows where a job copies records, and why. Its main runs up to execute.";

    /** How the report is written. */
    public enum Format {
        TEXT,
        JSON,
        HTML
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = TypedFormat.class,
            description = "text (the default), json, or html for one self-contained page.")
    private Format format = Format.TEXT;

    @Option(
            names = "--check",
            description = "Exit with status 3 if a breach of the mode's contract is proven.")
    private boolean check;

    /** Ignores case and padding. */
    static final class TypedFormat implements ITypeConverter<Format> {
        @Override
        public Format convert(String typed) {
            return Arrays.stream(Format.values())
                    .filter(each -> each.name().equalsIgnoreCase(typed.trim()))
                    .findFirst()
                    .orElseThrow(
                            () ->
                                    new TypeConversionException(
                                            "use text, json or html, not '" + typed + "'."));
        }
    }

    public Format format() {
        return format;
    }

    public boolean failsOnBreach() {
        return check;
    }
}
