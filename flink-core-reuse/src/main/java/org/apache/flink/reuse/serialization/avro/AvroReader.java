package org.apache.flink.reuse.serialization.avro;

import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.util.function.FunctionWithException;

import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.specific.SpecificDatumReader;

import javax.annotation.Nullable;

import java.io.DataInput;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.function.Supplier;

/**
 * Reads the generic or specific records of Flink's {@code AvroSerializer} into its own objects.
 * Avro's reusing read will not do: it clears and overwrites whatever hangs off the last record.
 *
 * <p>Nothing outside this package may refer to it, as it links only in a loader that sees Avro.
 */
@Internal
public final class AvroReader implements FunctionWithException<DataInputView, Object, IOException> {

    private final Node root;
    private final Binding binding;

    private AvroReader(Node root, Binding binding) {
        this.root = root;
        this.binding = binding;
    }

    /** Null for reflect records, a schema that is being migrated, or strings of a custom class. */
    @Nullable
    public static Supplier<AvroReader> plan(TypeSerializer<?> serializer)
            throws ReflectiveOperationException {
        // Makes the serializer set up its reader.
        serializer.snapshotConfiguration();
        Object datumReader = field(serializer, "reader");
        if (datumReader.getClass() != GenericDatumReader.class
                && datumReader.getClass() != SpecificDatumReader.class) {
            return null;
        }
        GenericDatumReader<?> reader = (GenericDatumReader<?>) datumReader;
        if (!reader.getSchema().equals(reader.getExpected())) {
            return null;
        }
        NodePlanner planner = new NodePlanner(reader.getData());
        Supplier<Node> roots = planner.plan(reader.getExpected());
        if (planner.metCustomString()) {
            return null;
        }
        Binding binding =
                new Binding(
                        field(serializer, "decoder")
                                .getClass()
                                .asSubclass(Decoder.class)
                                .getConstructor());
        return () -> new AvroReader(roots.get(), binding);
    }

    private static Object field(TypeSerializer<?> serializer, String name)
            throws ReflectiveOperationException {
        Field field = serializer.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(serializer);
    }

    @Override
    public Object apply(DataInputView in) throws IOException {
        return root.read(binding.decoderOf(in));
    }

    /** A decoder of Flink's Avro format, and the view it is set to, which seldom changes. */
    private static final class Binding {
        private final Decoder decoder;
        private final Method setIn;
        @Nullable private DataInputView view;

        Binding(Constructor<? extends Decoder> constructor) throws ReflectiveOperationException {
            this.decoder = constructor.newInstance();
            this.setIn = decoder.getClass().getMethod("setIn", DataInput.class);
        }

        Decoder decoderOf(DataInputView in) throws IOException {
            if (in != view) {
                try {
                    setIn.invoke(decoder, in);
                } catch (ReflectiveOperationException e) {
                    throw new IOException("Cannot set the input of Flink's Avro decoder.", e);
                }
                view = in;
            }
            return decoder;
        }
    }
}
