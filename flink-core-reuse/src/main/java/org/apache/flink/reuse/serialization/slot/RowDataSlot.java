package org.apache.flink.reuse.serialization.slot;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.util.ExceptionUtils;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import javax.annotation.Nullable;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Points one {@code BinaryRowData} at the bytes of each record. The Table runtime is not on this
 * module's class path, so it is reached by name.
 *
 * <p>A {@code StringData} counts as immutable, yet points into its row's bytes. So a row type that
 * has strings gets new bytes for every record.
 */
@SuppressWarnings("serial")
final class RowDataSlot<T> extends Slot<T> {

    static final String SERIALIZER = "org.apache.flink.table.runtime.typeutils.RowDataSerializer";

    private static final Logger LOG = LoggerFactory.getLogger(RowDataSlot.class);

    /** The type roots whose values are, or may hide, immutable views of the row's bytes. */
    private static final List<String> VIEW_TYPES =
            Arrays.asList("CHAR", "VARCHAR", "RAW", "DISTINCT_TYPE");

    private final MethodHandle pointTo;
    private final boolean reusesBytes;
    private final T row;
    @Nullable private MemorySegment[] segments;

    private RowDataSlot(TypeSerializer<T> serializer, MethodHandle pointTo, boolean reusesBytes) {
        super(serializer);
        this.pointTo = pointTo;
        this.reusesBytes = reusesBytes;
        this.row = serializer.createInstance();
    }

    @Nullable
    static <T> Supplier<TypeSerializer<T>> plan(TypeSerializer<T> serializer) {
        try {
            Field types = serializer.getClass().getDeclaredField("types");
            types.setAccessible(true);
            boolean reusesBytes = !anyIsView(Arrays.asList((Object[]) types.get(serializer)));
            MethodType signature =
                    MethodType.methodType(void.class, MemorySegment[].class, int.class, int.class);
            MethodHandle pointTo =
                    MethodHandles.publicLookup()
                            .findVirtual(
                                    serializer.createInstance().getClass(), "pointTo", signature)
                            .asType(signature.insertParameterTypes(0, Object.class));
            return () -> new RowDataSlot<>(serializer, pointTo, reusesBytes);
        } catch (ReflectiveOperationException e) {
            LOG.warn("RowData is not reused, as the Table runtime is not that of Flink 1.20.", e);
            return null;
        }
    }

    private static boolean anyIsView(List<?> types) throws ReflectiveOperationException {
        for (Object type : types) {
            if (VIEW_TYPES.contains(call(type, "getTypeRoot").toString())
                    || anyIsView((List<?>) call(type, "getChildren"))) {
                return true;
            }
        }
        return false;
    }

    private static Object call(Object type, String getter) throws ReflectiveOperationException {
        return type.getClass().getMethod(getter).invoke(type);
    }

    @Override
    public T deserialize(DataInputView in) throws IOException {
        int length = in.readInt();
        if (!reusesBytes || segments == null || segments[0].size() < length) {
            segments = new MemorySegment[] {MemorySegmentFactory.wrap(new byte[length])};
        }
        in.readFully(segments[0].getArray(), 0, length);
        try {
            pointTo.invokeExact((Object) row, segments, 0, length);
        } catch (Throwable t) {
            ExceptionUtils.rethrowIOException(t);
        }
        return row;
    }
}
