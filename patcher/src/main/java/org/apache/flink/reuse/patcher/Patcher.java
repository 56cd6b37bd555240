package org.apache.flink.reuse.patcher;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.nio.file.Path;

/** The patcher's command line. It runs inside Maven, so it fails by throwing, never by exiting. */
@Command(name = "patcher")
public final class Patcher {
    private final Checkout checkout =
            new Checkout(
                    Path.of(System.getProperty("patcher.root")).toAbsolutePath().normalize(),
                    Patcher.class.getClassLoader());

    public static void main(String[] args) throws Throwable {
        try {
            new CommandLine.RunLast().execute(new CommandLine(new Patcher()).parseArgs(args));
        } catch (CommandLine.ExecutionException e) {
            throw e.getCause();
        }
    }

    @Command
    void apply(
            @Parameters(paramLabel = "MODULE") String module,
            @Parameters(paramLabel = "OUTPUT") Path output)
            throws IOException {
        checkout.apply(module, output);
    }

    @Command
    void describe(
            @Parameters(paramLabel = "MODULE") String module,
            @Parameters(paramLabel = "VERSION") String version,
            @Parameters(paramLabel = "FLINK_VERSION") String flinkVersion,
            @Parameters(paramLabel = "PATCHED_SOURCES") Path patchedSources,
            @Parameters(paramLabel = "CLASSES") Path classes)
            throws IOException {
        ModuleDescriptor.write(module, version, flinkVersion, patchedSources, classes);
    }

    @Command
    void edit(
            @Parameters(paramLabel = "MODULE") String module,
            @Parameters(paramLabel = "CLASS", arity = "1..*") String[] classNames)
            throws IOException {
        for (String className : classNames) {
            System.out.println(checkout.edit(module, className));
        }
    }

    @Command
    void export(@Parameters(paramLabel = "FILE") Path fileInCheckout) throws IOException {
        checkout.export(fileInCheckout);
    }

    @Command
    void save() throws IOException {
        checkout.save().forEach(System.out::println);
    }
}
