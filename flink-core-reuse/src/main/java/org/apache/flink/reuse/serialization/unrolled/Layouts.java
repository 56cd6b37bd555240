package org.apache.flink.reuse.serialization.unrolled;

import org.apache.flink.api.common.typeutils.TypeSerializer;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import javax.annotation.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Keeps one generated class for each list of field serializer classes.
 *
 * <p>In Flink's loops all fields of all types share one call site, so the JIT inlines none of them.
 * Unrolled, each field has its own. The code holds no state and names no user's class, and the key
 * is made of class names, so nothing here keeps a job's class loader alive.
 */
final class Layouts {

    private static final Logger LOG = LoggerFactory.getLogger(Layouts.class);

    /** Bounds the metaspace of a session cluster. Further layouts use Flink's loops. */
    private static final int MAX_LAYOUTS = 2048;

    private static final ConcurrentHashMap<List<String>, Optional<Object>> CODE =
            new ConcurrentHashMap<>();

    private Layouts() {}

    @Nullable
    static <C> C code(
            Class<C> kind,
            TypeSerializer<?>[] fields,
            Function<TypeSerializer<?>[], Class<? extends C>> generator) {
        List<String> layout = new ArrayList<>(fields.length + 1);
        layout.add(kind.getName());
        for (TypeSerializer<?> field : fields) {
            layout.add(field.getClass().getName());
        }
        Optional<Object> code = CODE.getOrDefault(layout, Optional.empty());
        if (!code.isPresent() && CODE.size() < MAX_LAYOUTS) {
            code = CODE.computeIfAbsent(layout, unused -> instantiate(fields, generator));
        }
        return kind.cast(code.orElse(null));
    }

    private static Optional<Object> instantiate(
            TypeSerializer<?>[] fields,
            Function<TypeSerializer<?>[], ? extends Class<?>> generator) {
        try {
            return Optional.of(generator.apply(fields).getConstructor().newInstance());
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            LOG.info(
                    "A row or tuple of {} fields is serialized by Flink's own code: {}",
                    fields.length,
                    e.toString());
            return Optional.empty();
        }
    }
}
