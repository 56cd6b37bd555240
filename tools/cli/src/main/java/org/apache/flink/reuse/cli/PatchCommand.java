package org.apache.flink.reuse.cli;

import org.apache.flink.reuse.arguments.HelpOption;
import org.apache.flink.reuse.cli.build.Checkout;
import org.apache.flink.reuse.cli.build.MavenModule;
import org.apache.flink.reuse.cli.support.Failure;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

import javax.annotation.Nullable;
import javax.lang.model.SourceVersion;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;

@Command(name = "patch", description = "Edits the patches to Flink's source files.")
final class PatchCommand {
    private final Checkout checkout;

    @Mixin HelpOption help;

    @Spec private CommandSpec spec;

    PatchCommand(Checkout checkout) {
        this.checkout = checkout;
    }

    @Command(
            description = "Prints the path of an editable copy of a class, with its patch applied.")
    void edit(
            @Option(
                            names = "--module",
                            paramLabel = "MODULE",
                            description =
                                    "The module for a new patch, if not the package's usual one.")
                    @Nullable
                    String module,
            @Parameters(paramLabel = "CLASS", description = "The class's qualified name.")
                    String className)
            throws IOException, InterruptedException {
        if (!SourceVersion.isName(className) || !className.startsWith("org.apache.flink.")) {
            throw new Failure(
                    "\"%s\" is not a qualified class name like org.apache.flink.api.common.Plan."
                            .formatted(className));
        }
        List<String> modules = MavenModule.patched().stream().map(MavenModule::folder).toList();
        if (module != null && !modules.contains(module)) {
            throw new Failure("--module must be one of " + modules + ", not \"" + module + "\".");
        }
        print(
                checkout.runPatcher(
                        List.of(
                                "edit",
                                module != null ? module : moduleOf(className).folder(),
                                className)));
    }

    @Command(description = "Rewrites the patches from the edited copies, and removes the copies.")
    void save() throws IOException, InterruptedException {
        print(checkout.runPatcher(List.of("save")));
    }

    MavenModule moduleOf(String className) {
        String patch = "src/main/patches/" + className.replace('.', '/') + ".java.patch";
        return MavenModule.patched().stream()
                .filter(module -> Files.exists(checkout.folderOf(module).resolve(patch)))
                .findFirst()
                .orElseGet(() -> usualModuleOf(className));
    }

    private static MavenModule usualModuleOf(String className) {
        if (isIn(className, "optimizer", "runtime.operators", "runtime.iterative")) {
            return MavenModule.DATASET;
        }
        return isIn(className, "streaming", "runtime") ? MavenModule.STREAMING : MavenModule.CORE;
    }

    private static boolean isIn(String className, String... packages) {
        return Stream.of(packages)
                .anyMatch(p -> className.startsWith("org.apache.flink." + p + "."));
    }

    private void print(List<String> lines) {
        lines.stream()
                .filter(line -> !line.isBlank())
                .forEach(spec.commandLine().getOut()::println);
    }
}
