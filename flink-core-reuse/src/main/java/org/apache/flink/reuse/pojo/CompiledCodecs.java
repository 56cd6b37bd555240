package org.apache.flink.reuse.pojo;

import org.apache.flink.api.java.typeutils.runtime.PojoCodec;
import org.apache.flink.api.java.typeutils.runtime.PojoSerializer;
import org.apache.flink.reuse.codegen.PerClassCache;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Optional;

/** Compiles each layout once, and gives each serializer an instance of its layout's class. */
public final class CompiledCodecs {

    private static final Logger LOG = LoggerFactory.getLogger(CompiledCodecs.class);

    private static final PerClassCache<List<Object>, Optional<Constructor<?>>> CLASSES =
            new PerClassCache<>();

    private CompiledCodecs() {}

    /** Falls back on Flink's reflective code if the type cannot be compiled. */
    @SuppressWarnings("unchecked")
    public static <T> PojoCodec<T> create(PojoSerializer<T> serializer) {
        PojoLayout layout = PojoLayout.of(serializer);
        Optional<Constructor<?>> compiled =
                CLASSES.get(layout.type(), layout.shape(), () -> compile(layout));
        if (!compiled.isPresent()) {
            return new PojoCodec<>(serializer);
        }
        try {
            return (PojoCodec<T>) compiled.get().newInstance(serializer, delegates(layout));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot create the codec of " + layout.type(), e);
        }
    }

    private static Optional<Constructor<?>> compile(PojoLayout layout) {
        try {
            return Optional.of(CodecGenerator.generate(layout));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            LOG.info(
                    "{} is serialized by reflection, as in stock Flink. It cannot be compiled: {}",
                    layout.type().getName(),
                    e.toString());
            return Optional.empty();
        }
    }

    private static Object[] delegates(PojoLayout layout) {
        Object[] delegates = new Object[layout.slots().size()];
        for (PojoSlot slot : layout.slots()) {
            delegates[slot.index()] =
                    slot.kind() == PojoSlot.Kind.POJO
                            ? PojoCodec.of((PojoSerializer<?>) slot.serializer())
                            : slot.serializer();
        }
        return delegates;
    }
}
