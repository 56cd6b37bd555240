package org.apache.flink.api.java.typeutils.runtime;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.reuse.pojo.PojoLayout;

import javax.annotation.Nullable;

import java.io.IOException;

/**
 * Does the per-record work of one {@link PojoSerializer}. This class calls Flink's reflective code.
 * A generated subclass takes over for instances of exactly the POJO's class.
 *
 * <p>A codec has only final fields, so threads may share it wherever they may share its serializer.
 */
public class PojoCodec<T> {

    /** The header byte of a value that is neither null nor of a subclass. */
    public static final int EXACT_CLASS = 2;

    private final PojoSerializer<T> serializer;

    public PojoCodec(PojoSerializer<T> serializer) {
        this.serializer = serializer;
    }

    /** Code with a call site per type saves a virtual call by using the codec directly. */
    public static <T> PojoCodec<T> of(PojoSerializer<T> serializer) {
        return serializer.codec();
    }

    public static PojoLayout layoutOf(PojoSerializer<?> serializer) {
        return new PojoLayout(
                serializer.getPojoClass(),
                serializer.getFields(),
                serializer.getFieldSerializers());
    }

    public final boolean isCompiled() {
        return getClass() != PojoCodec.class;
    }

    @Nullable
    public T createInstance() {
        return serializer.createInstanceReflectively();
    }

    /** Has the effects of {@link #createInstance}, but may leave the fields as constructed. */
    @Nullable
    public T createForOverwriting() {
        return createInstance();
    }

    public void initializeFields(T value) {
        serializer.initializeFieldsReflectively(value);
    }

    @Nullable
    public T copy(@Nullable T from) {
        return serializer.copyReflectively(from);
    }

    /** The result equals {@link #copy}'s. It is either {@code reuse} or shares nothing with it. */
    @Nullable
    public T copyInto(@Nullable T from, @Nullable T reuse) {
        // Flink's code would keep stale transients, and write into the components of a record.
        boolean exactClass = from != null && from.getClass() == serializer.getPojoClass();
        return exactClass ? copy(from) : serializer.copyReflectively(from, reuse);
    }

    public void serialize(@Nullable T value, DataOutputView target) throws IOException {
        serializer.serializeReflectively(value, target);
    }

    /** Reads the rest of a value whose first byte was {@code header}. */
    @Nullable
    public T read(int header, DataInputView source) throws IOException {
        return serializer.deserializeReflectively(header, source);
    }

    /**
     * The result equals {@link #read}'s. It is either {@code reuse} or shares nothing with it.
     *
     * @param used false if {@code reuse} comes straight from {@link #createInstance}
     */
    @Nullable
    public T readInto(int header, DataInputView source, @Nullable T reuse, boolean used)
            throws IOException {
        return header == EXACT_CLASS && used
                ? read(header, source)
                : serializer.deserializeReflectively(header, reuse, source, used);
    }

    /** Passes on whether the instance is used, as resetting one runs the constructor once more. */
    static <S> S readSubclass(
            TypeSerializer<S> serializer, S instance, DataInputView source, boolean used)
            throws IOException {
        return serializer instanceof PojoSerializer
                ? of((PojoSerializer<S>) serializer)
                        .readInto(source.readByte(), source, instance, used)
                : serializer.deserialize(instance, source);
    }
}
