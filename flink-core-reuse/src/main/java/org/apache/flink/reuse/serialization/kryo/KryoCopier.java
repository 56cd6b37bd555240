package org.apache.flink.reuse.serialization.kryo;

import org.apache.flink.annotation.Internal;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoCopyable;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.util.IdentityMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import javax.annotation.Nullable;

import java.lang.reflect.Field;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * Makes the same copy as {@link Kryo#copy(Object)}, down to which objects are shared.
 *
 * <p>Kryo keeps the state of a copy in long-lived objects, and most of its time goes to the garbage
 * collector's barriers on those stores. This class walks plain objects, collections and maps with
 * state that lives for one record. Any other object is left to Kryo, which shares that state.
 */
@Internal
public final class KryoCopier {

    private static final Logger LOG = LoggerFactory.getLogger(KryoCopier.class);

    /** The next record is taken to be like the last, but an outlier must not make it dear. */
    private static final int MAX_EXPECTED_SIZE = 2048;

    private final Kryo kryo;
    private final IdentityHashMap<Class<?>, ClassPlan> plans = new IdentityHashMap<>();
    private final SharedTable table = new SharedTable();

    /** Kryo's switch for keeping shared objects shared. Null if all is left to Kryo. */
    @Nullable private final Field copyReferences;

    public KryoCopier(Kryo kryo) {
        this.kryo = kryo;
        this.copyReferences = install(kryo, table);
    }

    @Nullable
    private static Field install(Kryo kryo, SharedTable table) {
        try {
            Field copyReferences = ClassPlan.accessible(Kryo.class, "copyReferences");
            ClassPlan.accessible(Kryo.class, "originalToCopy").set(kryo, table);
            return copyReferences;
        } catch (ReflectiveOperationException e) {
            LOG.debug("This is not Flink's version of Kryo, so it copies by itself.", e);
            return null;
        }
    }

    @SuppressWarnings("unchecked")
    public <T> T copy(T from) {
        // Running inside a copy of Kryo's keeps it from resetting after each object left to it.
        return keepsReferences() ? (T) kryo.copy((Object) new Walk(from)) : kryo.copy(from);
    }

    private boolean keepsReferences() {
        try {
            return copyReferences != null && copyReferences.getBoolean(kryo);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private ClassPlan planFor(Class<?> type) {
        ClassPlan plan = plans.get(type);
        if (plan == null || plan.isStale()) {
            plan = new ClassPlan(kryo, type);
            plans.put(type, plan);
        }
        return plan;
    }

    /** The copy of one record. */
    private final class Walk implements KryoCopyable<Object> {
        private final Object root;
        private final CopiedObjects copied = table.current();
        private int firstVisits;

        Walk(Object root) {
            this.root = root;
        }

        @Override
        public Object copy(Kryo sameKryo) {
            return copyOf(root);
        }

        @Nullable
        private Object copyOf(@Nullable Object original) {
            if (original == null) {
                return null;
            }
            Object known = copied.get(original);
            if (known != null) {
                return known;
            }
            firstVisits++;
            ClassPlan plan = planFor(original.getClass());
            switch (plan.kind) {
                case IMMUTABLE:
                    copied.put(original, original);
                    return original;
                case FIELDS:
                    return copyFields(original, plan);
                case COLLECTION:
                    return copyCollection((Collection<?>) original, plan.newInstance());
                case MAP:
                    return copyMap((Map<?, ?>) original, plan.newInstance());
                default:
                    return kryo.copy(original);
            }
        }

        private Object copyFields(Object original, ClassPlan plan) {
            Object copy = plan.newInstance();
            copied.put(original, copy);
            for (ClassPlan.FieldPlan field : plan.fields) {
                if (!field.isPlainReference()) {
                    field.copyByKryo(original, copy);
                    continue;
                }
                try {
                    field.set(copy, copyOf(field.get(original)));
                } catch (RuntimeException e) {
                    // As from Kryo: on this exception, Flink copies by serializing instead.
                    throw e instanceof KryoException ? e : new KryoException(e);
                }
            }
            return copy;
        }

        private Object copyCollection(Collection<?> original, Collection<Object> copy) {
            copied.put(original, copy);
            for (Object element : original) {
                copy.add(copyOf(element));
            }
            return copy;
        }

        private Object copyMap(Map<?, ?> original, Map<Object, Object> copy) {
            int before = firstVisits;
            for (Map.Entry<?, ?> entry : original.entrySet()) {
                copy.put(copyOf(entry.getKey()), copyOf(entry.getValue()));
            }
            // Kryo forgets a map that held anything new, and copies it again if it occurs again.
            if (firstVisits == before) {
                copied.put(original, copy);
            }
            return copy;
        }
    }

    /** Stands in for Kryo's table, of which Kryo calls these three methods. */
    private static final class SharedTable extends IdentityMap<Object, Object> {
        @Nullable private CopiedObjects current;
        private int lastSize;

        CopiedObjects current() {
            if (current == null) {
                current = new CopiedObjects(lastSize);
            }
            return current;
        }

        @Override
        @Nullable
        public Object get(Object original) {
            return current().get(original);
        }

        @Override
        @Nullable
        public Object put(Object original, Object copy) {
            current().put(original, copy);
            return null;
        }

        @Override
        public void clear(int maximumCapacity) {
            if (current != null) {
                lastSize = Math.min(current.size(), MAX_EXPECTED_SIZE);
                current = null;
            }
        }
    }
}
