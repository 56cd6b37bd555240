package org.apache.flink.reuse.cli.dist;

import org.apache.flink.reuse.cli.support.Failure;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

final class Jars {
    private Jars() {}

    static ZipFile open(Path jar) throws IOException {
        try {
            return new ZipFile(jar.toFile());
        } catch (ZipException e) {
            throw new Failure(jar.getFileName() + " is damaged: " + e.getMessage() + ".", e);
        }
    }

    static List<String> classesIn(Path jar) throws IOException {
        try (ZipFile zip = open(jar)) {
            return zip.stream().map(ZipEntry::getName).filter(n -> n.endsWith(".class")).toList();
        }
    }

    static String className(String entryName) {
        return entryName.replaceFirst("\\.class$", "").replace('/', '.');
    }
}
