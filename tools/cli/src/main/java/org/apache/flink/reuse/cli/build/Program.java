package org.apache.flink.reuse.cli.build;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A built module that runs on Flink. */
public record Program(List<Path> classPath) {
    /** A JVM of its own, in the user's working directory. */
    public ProcessBuilder jvm(List<String> jvmOptions, String mainClass, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(PomValues.FLINK_JVM_OPTIONS.split("\\s+")));
        command.addAll(jvmOptions);
        command.add("-cp");
        command.add(
                classPath.stream()
                        .map(Path::toString)
                        .collect(Collectors.joining(File.pathSeparator)));
        command.add(mainClass);
        command.addAll(arguments);
        return new ProcessBuilder(command).inheritIO();
    }
}
