package org.apache.flink.reuse.serialization;

import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;

import java.lang.reflect.Modifier;

/** Recognises Flink's serializers of boxes, strings, enums, big numbers and java.time values. */
@Internal
public final class BasicSerializers {

    private static final ClassValue<Boolean> IN_BASE_PACKAGE =
            new ClassValue<Boolean>() {
                @Override
                protected Boolean computeValue(Class<?> type) {
                    // Generated code names these classes.
                    return type.getPackage() == StringSerializer.class.getPackage()
                            && type.getClassLoader() == StringSerializer.class.getClassLoader()
                            && Modifier.isPublic(type.getModifiers());
                }
            };

    private BasicSerializers() {}

    /**
     * Whether a serializer's copy returns its argument and its reusing read ignores the target.
     * Other serializers' {@code isImmutableType()} promises neither.
     */
    public static boolean isImmutable(TypeSerializer<?> serializer) {
        return IN_BASE_PACKAGE.get(serializer.getClass()) && serializer.isImmutableType();
    }
}
