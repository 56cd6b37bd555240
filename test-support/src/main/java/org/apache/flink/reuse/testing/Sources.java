package org.apache.flink.reuse.testing;

import javax.tools.ToolProvider;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compiles user code that must not be on the test class path. */
public final class Sources {

    private Sources() {}

    /** Compiles one class of the unnamed package into a folder, against the test class path. */
    public static void compile(String className, String source, Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve(className + ".java"), source);
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        String[] arguments = {"-proc:none", "-d", folder.toString(), file.toString()};
        if (ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments) != 0) {
            throw new IllegalArgumentException(messages.toString(StandardCharsets.UTF_8) + source);
        }
    }
}
