package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.testing.Sources;
import org.apache.flink.util.OutputTag;

import javax.annotation.Nullable;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Random functions on one family of kinds, compiled together. They share their static fields. */
final class Batch implements AutoCloseable {
    private static final String CLASS = "Functions";
    private static final String IMPORTS =
            """
            import java.util.*;
            import java.util.concurrent.atomic.AtomicReference;
            import java.util.function.Consumer;
            import java.util.stream.Stream;
            import org.apache.flink.api.common.functions.*;
            import org.apache.flink.api.common.state.*;
            import org.apache.flink.api.common.typeinfo.TypeInformation;
            import org.apache.flink.api.java.tuple.*;
            import org.apache.flink.reuse.it.auto.generated.*;
            import org.apache.flink.streaming.api.functions.*;
            import org.apache.flink.util.Collector;
            import org.apache.flink.util.OutputTag;
            """;

    final URLClassLoader loader;
    private final List<RandomFunction> functions = new ArrayList<>();
    private final Class<?> compiled;

    Batch(List<Kind> kinds, int size, Random random, Path folder) throws Exception {
        List<Kind> inputs = new ArrayList<>(emitted(kinds));
        inputs.add(null);
        StringBuilder source = new StringBuilder(IMPORTS + "public class " + CLASS + " {\n");
        source.append(statics(kinds, new Expressions(random, kinds, List.of())));
        for (int i = 0; i < size; i++) {
            functions.add(
                    new RandomFunction("F" + i, inputs.get(i % inputs.size()), kinds, random));
            source.append(functions.get(i).source);
        }
        Sources.compile(CLASS, source + "}\n", folder);
        loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
        compiled = loader.loadClass(CLASS);
        for (Kind kind : kinds) {
            compiled.getField("TYPE" + kind.name).set(null, stateType(kind));
            compiled.getField("SIDE" + kind.name).set(null, sideOutput(kind));
        }
    }

    static List<Kind> emitted(List<Kind> kinds) {
        return kinds.stream().filter(kind -> kind.recordType != null).toList();
    }

    private static TypeInformation<?> stateType(Kind kind) {
        return kind.recordType != null ? kind.recordType : Types.GENERIC(Object.class);
    }

    static OutputTag<?> sideOutput(Kind kind) {
        return new OutputTag<>("side", stateType(kind));
    }

    private static String statics(List<Kind> kinds, Expressions expressions) {
        Scope bare = new Scope();
        bare.seesFields = false;
        StringBuilder fields = new StringBuilder();
        StringBuilder reset = new StringBuilder();
        for (Kind kind : kinds) {
            fields.append(
                    """
                    public static TypeInformation<%1$s> TYPE%2$s;
                    public static OutputTag<%1$s> SIDE%2$s;
                    static %1$s static%2$s;
                    static final List<%1$s> LIST%2$s = new ArrayList<>();
                    static final ThreadLocal<%1$s> LOCAL%2$s = new ThreadLocal<>();
                    """
                            .formatted(kind.javaType, kind.name));
            reset.append(
                    """
                    static%1$s = %2$s;
                    LIST%1$s.clear();
                    LIST%1$s.add(static%1$s);
                    LOCAL%1$s.set(static%1$s);
                    """
                            .formatted(kind.name, expressions.creation(kind, bare)));
        }
        return fields + "public static void reset() throws Exception {\n" + reset + "}\n";
    }

    /** A function that takes records of this kind, or the numbers of the head if it is null. */
    RandomFunction pick(@Nullable Kind input, Random random) {
        List<RandomFunction> fitting = functions.stream().filter(f -> f.input == input).toList();
        return fitting.get(random.nextInt(fitting.size()));
    }

    Object instantiate(RandomFunction function) throws ReflectiveOperationException {
        return loader.loadClass(CLASS + "$" + function.name).getConstructor().newInstance();
    }

    void resetStatics() throws ReflectiveOperationException {
        compiled.getMethod("reset").invoke(null);
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }
}
