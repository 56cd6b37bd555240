package org.apache.flink.reuse.serialization.slot;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.util.function.FunctionWithException;

import org.apache.commons.io.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import javax.annotation.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;

/**
 * Reads Avro records with the classes of {@code org.apache.flink.reuse.serialization.avro}. Avro
 * comes with the job, where Flink's class loader cannot see it, so that package is loaded again for
 * each copy of Avro.
 */
@SuppressWarnings("serial")
final class AvroSlot<T> extends Slot<T> {

    static final String SERIALIZER = "org.apache.flink.formats.avro.typeutils.AvroSerializer";

    private static final Logger LOG = LoggerFactory.getLogger(AvroSlot.class);
    private static final String READER_PACKAGE = "org.apache.flink.reuse.serialization.avro.";

    private static final ClassValue<ClassLoader> LOADERS =
            new ClassValue<ClassLoader>() {
                @Override
                protected ClassLoader computeValue(Class<?> serializerClass) {
                    return new ReaderLoader(serializerClass.getClassLoader());
                }
            };

    private final FunctionWithException<DataInputView, T, IOException> reader;

    private AvroSlot(
            TypeSerializer<T> serializer,
            FunctionWithException<DataInputView, T, IOException> reader) {
        super(serializer);
        this.reader = reader;
    }

    @Nullable
    @SuppressWarnings("unchecked")
    static <T> Supplier<TypeSerializer<T>> plan(TypeSerializer<T> serializer) {
        try {
            Supplier<FunctionWithException<DataInputView, T, IOException>> readers =
                    (Supplier<FunctionWithException<DataInputView, T, IOException>>)
                            LOADERS.get(serializer.getClass())
                                    .loadClass(READER_PACKAGE + "AvroReader")
                                    .getMethod("plan", TypeSerializer.class)
                                    .invoke(null, serializer);
            return readers == null ? null : () -> new AvroSlot<>(serializer, readers.get());
        } catch (ReflectiveOperationException | LinkageError e) {
            LOG.warn(
                    "Records of {} are not reused. Avro may be relocated or of another version.",
                    serializer,
                    e);
            return null;
        }
    }

    @Override
    public T deserialize(DataInputView in) throws IOException {
        return reader.apply(in);
    }

    /** Defines the reader's package, and links it to one copy of Avro. */
    private static final class ReaderLoader extends ClassLoader {
        private final ClassLoader avro;

        ReaderLoader(ClassLoader avro) {
            super(AvroSlot.class.getClassLoader());
            this.avro = avro;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
            if (name.startsWith("org.apache.avro.")) {
                return avro.loadClass(name);
            } else if (!name.startsWith(READER_PACKAGE)) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (in == null) {
                    throw new ClassNotFoundException(name);
                }
                byte[] bytes = IOUtils.toByteArray(in);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
