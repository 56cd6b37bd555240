package org.apache.flink.reuse.chain;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.reuse.audit.EdgeAudit;

import javax.annotation.Nullable;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The template of the copying on one edge. {@link EdgeClassLoader} defines it anew with the edge,
 * so its calls to the guard and the serializer each have one target.
 */
public final class EdgeCopier implements UnaryOperator<Object> {
    private static final EdgeShape SHAPE = EdgeShape.of(EdgeCopier.class);
    private static final boolean GUARDED = SHAPE.guarded;
    private static final boolean AUDITED = SHAPE.audited;

    private final TypeSerializer<Object> serializer;
    private final CopyMeter meter;
    @Nullable private final Predicate<Object> guard;
    @Nullable private final EdgeAudit audit;

    public EdgeCopier(
            TypeSerializer<Object> serializer,
            CopyMeter meter,
            @Nullable Predicate<Object> guard,
            @Nullable EdgeAudit audit) {
        this.serializer = serializer;
        this.meter = meter;
        this.guard = guard;
        this.audit = audit;
    }

    @Override
    public Object apply(Object value) {
        if (GUARDED && guard.test(value)) {
            return value;
        }
        long started = meter.start();
        Object copy = serializer.copy(value);
        meter.stop(started);
        if (AUDITED) {
            audit.onCopy(value, copy);
        }
        return copy;
    }
}
