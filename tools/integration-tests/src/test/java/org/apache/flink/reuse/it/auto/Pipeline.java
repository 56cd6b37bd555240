package org.apache.flink.reuse.it.auto;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A small bounded job: a public static method that takes an environment and returns its results as
 * text. The results do not depend on timing, but their order may.
 */
public record Pipeline(Method method) {
    /** The pipelines that these classes declare, by name. */
    public static List<Pipeline> in(Class<?>... classes) {
        return Stream.of(classes)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .map(Pipeline::new)
                .sorted(Comparator.comparing(Pipeline::name))
                .toList();
    }

    /** Finds a pipeline by its {@link #id}, which may come from another class loader. */
    static Pipeline withId(String id) throws ReflectiveOperationException {
        String[] parts = id.split("#");
        return new Pipeline(
                Class.forName(parts[0]).getMethod(parts[1], StreamExecutionEnvironment.class));
    }

    String id() {
        return method.getDeclaringClass().getName() + "#" + method.getName();
    }

    public String name() {
        return method.getDeclaringClass().getSimpleName() + "." + method.getName();
    }

    /** Pipelines with the same value can run in one job. */
    String jobName() {
        return method.isAnnotationPresent(OwnJob.class)
                ? id()
                : method.getDeclaringClass().getName();
    }

    /** Adds the pipeline to a job of parallelism 1, and returns its results. */
    @SuppressWarnings("unchecked")
    public DataStream<String> addTo(StreamExecutionEnvironment env)
            throws ReflectiveOperationException {
        return (DataStream<String>) method.invoke(null, env);
    }

    @Override
    public String toString() {
        return name();
    }
}
