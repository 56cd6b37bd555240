package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.analysis.Shape;
import org.apache.flink.reuse.analysis.Slot;
import org.apache.flink.reuse.codegen.ClassBuilder;
import org.apache.flink.reuse.codegen.MethodBuilder;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.commons.Method;

import org.apache.commons.lang3.reflect.FieldUtils;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

import static org.apache.flink.reuse.codegen.MethodBuilder.OBJECT;

/**
 * Writes a {@link Guard} with one method {@code (object, depth) -> boolean} per slot and per shape.
 * Each looks at every part even after one has failed, since a stranger must not go unnoticed.
 */
final class GuardCompiler {
    /** Only Kryo's forms are recursive, and a value of theirs may be a cycle. */
    private static final int MAX_DEPTH = 24;

    private final RecordForm form;
    private final List<Shape> rows;
    private final ClassBuilder<Guard> builder;
    private final Map<Object, Method> methods = new HashMap<>();
    private final Deque<Object> unwritten = new ArrayDeque<>();

    /** The slots and shapes that are in doubt or lead to one that is. No other is looked at. */
    private final Set<Object> needed;

    private GuardCompiler(RecordForm form, List<Object> doubts, List<Shape> rows) {
        this.needed = withHolders(doubts, form.root.parts());
        this.form = form;
        this.rows = rows;
        this.builder = new ClassBuilder<>(Guard.class, form.root.declaredType());
    }

    static Guard compile(RecordForm form, List<Object> doubts, List<Shape> rows) {
        try {
            return new GuardCompiler(form, doubts, rows).define().getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Set<Object> withHolders(List<Object> doubts, List<Object> parts) {
        Set<Object> found = new HashSet<>(doubts);
        for (int known = -1; known < found.size(); ) {
            known = found.size();
            for (Object part : parts) {
                Collection<?> below =
                        part instanceof Slot
                                ? ((Slot) part).shapes()
                                : ((Shape) part).slots().values();
                if (below.stream().anyMatch(found::contains)) {
                    found.add(part);
                }
            }
        }
        return found;
    }

    private Class<? extends Guard> define() {
        MethodBuilder constructor = builder.constructor(0);
        constructor.returnValue();
        constructor.endMethod();

        MethodBuilder test = builder.override("test");
        Label intact = test.newLabel();
        test.loadThis();
        test.call(Guard.class, "isIntact");
        test.ifZCmp(MethodBuilder.NE, intact);
        returnConstant(test, false);
        test.mark(intact);
        test.loadThis();
        test.loadArg(0);
        test.push(0);
        test.invokeVirtual(builder.type(), methodFor(form.root));
        test.returnValue();
        test.endMethod();

        while (!unwritten.isEmpty()) {
            Object part = unwritten.remove();
            MethodBuilder code = builder.method(methods.get(part));
            if (part instanceof Slot) {
                writeSlot(code, (Slot) part);
            } else {
                writeShape(code, (Shape) part);
            }
            code.endMethod();
        }
        return builder.define();
    }

    private Method methodFor(Object slotOrShape) {
        if (!methods.containsKey(slotOrShape)) {
            methods.put(
                    slotOrShape, new Method("check" + methods.size(), "(Ljava/lang/Object;I)Z"));
            unwritten.add(slotOrShape);
        }
        return methods.get(slotOrShape);
    }

    private void writeSlot(MethodBuilder code, Slot slot) {
        Label present = code.newLabel();
        Label stranger = code.newLabel();
        code.loadArg(0);
        code.ifNonNull(present);
        returnConstant(code, true);
        code.mark(present);
        code.loadArg(1);
        code.push(MAX_DEPTH);
        code.ifICmp(MethodBuilder.GT, stranger);
        for (Shape shape : slot.shapes()) {
            Label other = code.newLabel();
            if (shape.type().isEnum()) {
                code.loadClass(shape.type());
                code.loadArg(0);
                code.call(Class.class, "isInstance");
                code.ifZCmp(MethodBuilder.EQ, other);
            } else {
                code.loadArg(0);
                code.ifNotExactly(shape.type(), other);
            }
            if (!needed.contains(shape)
                    || (shape.isValue() && !form.internals.containsKey(shape))) {
                code.push(true);
            } else {
                checkObject(code, shape);
            }
            code.returnValue();
            code.mark(other);
        }
        for (Shape shape : slot.shapes()) {
            if (form.normalized.contains(shape)) {
                Label other = code.newLabel();
                code.loadArg(0);
                code.loadClass(interfaceOf(shape.type()));
                code.call(Guard.class, "isJdkContainer");
                code.ifZCmp(MethodBuilder.EQ, other);
                checkObject(code, shape);
                returnConstant(code, false);
                code.mark(other);
            }
        }
        code.mark(stranger);
        returnStranger(code);
    }

    private static Class<?> interfaceOf(Class<?> container) {
        return Map.class.isAssignableFrom(container)
                ? Map.class
                : Set.class.isAssignableFrom(container) ? Set.class : List.class;
    }

    private void checkObject(MethodBuilder code, Shape shape) {
        code.loadThis();
        code.loadArgs();
        code.invokeVirtual(builder.type(), methodFor(shape));
    }

    private void writeShape(MethodBuilder code, Shape shape) {
        code.push(true);
        int fits = code.storeNew(Type.BOOLEAN_TYPE);
        Internals internals = form.internals.getOrDefault(shape, new Internals());
        writeTests(code, internals, fits);
        if (form.rows.containsKey(shape)) {
            writeRow(code, shape, fits);
        } else if (internals.indexes != null) {
            code.loadArg(0);
            code.readField(internals.content);
            writeIndexes(code, code.storeNew(OBJECT), internals.indexes, fits);
        } else if (shape.slots().containsKey(Shape.ITEMS)) {
            shape.slots().forEach((part, slot) -> writeElements(code, shape, part, slot, fits));
            if (!shape.blankFields().isEmpty()) {
                // The JDK's private fields cannot be read.
                code.push(false);
                code.storeLocal(fits);
            }
        } else if (!shape.slots().isEmpty() || !shape.blankFields().isEmpty()) {
            writeFields(code, shape, fits);
        }
        code.loadLocal(fits);
        code.returnValue();
    }

    private static void writeTests(MethodBuilder code, Internals internals, int fits) {
        for (MethodHandle identity : internals.identities) {
            Label known = code.newLabel();
            writeTest(code, identity);
            code.ifZCmp(MethodBuilder.NE, known);
            returnStranger(code);
            code.mark(known);
        }
        for (MethodHandle condition : internals.conditions) {
            writeTest(code, condition);
            require(code, fits);
        }
    }

    private static void writeTest(MethodBuilder code, MethodHandle test) {
        code.loadHandle(test);
        code.loadArg(0);
        code.invokeHandle(test);
    }

    private void writeFields(MethodBuilder code, Shape shape, int fits) {
        Map<String, Field> fields = Objects.requireNonNull(RecordForm.instanceFields(shape.type()));
        for (String name : shape.blankFields()) {
            Class<?> type = fields.get(name).getType();
            code.loadArg(0);
            code.readField(fields.get(name));
            if (type.isPrimitive()) {
                code.valueOf(Type.getType(type));
                code.call(Guard.class, "isZero");
            } else {
                code.call(Objects.class, "isNull");
            }
            require(code, fits);
        }
        shape.slots()
                .forEach(
                        (name, slot) -> {
                            if (slot.isChecked() && needed.contains(slot)) {
                                code.loadArg(0);
                                code.readField(fields.get(name));
                                checkPart(code, slot, fits);
                            }
                        });
    }

    private void writeElements(MethodBuilder code, Shape shape, String part, Slot slot, int fits) {
        if (!slot.isChecked() || !needed.contains(slot)) {
            return;
        }
        Field content = form.internals.getOrDefault(shape, new Internals()).content;
        Class<?> type = content == null ? shape.type() : content.getType();
        code.loadArg(0);
        if (content != null) {
            code.readField(content);
        }
        if (type.isArray()) {
            code.checkCast(Type.getType(Object[].class));
            code.call(Arrays.class, "asList");
        } else if (Map.class.isAssignableFrom(type)) {
            code.call(Map.class, part.equals(Shape.KEYS) ? "keySet" : "values");
        }
        code.call(Iterable.class, "iterator");
        int iterator = code.storeNew(Type.getType(Iterator.class));
        Label next = code.mark();
        Label done = code.newLabel();
        code.loadLocal(iterator);
        code.call(Iterator.class, "hasNext");
        code.ifZCmp(MethodBuilder.EQ, done);
        code.loadLocal(iterator);
        code.call(Iterator.class, "next");
        checkPart(code, slot, fits);
        code.goTo(next);
        code.mark(done);
    }

    private void writeRow(MethodBuilder code, Shape shape, int fits) {
        Label positional = code.newLabel();
        code.loadArg(0);
        code.readField(FieldUtils.getDeclaredField(shape.type(), "fieldByPosition", true));
        int fields = code.storeNew(OBJECT);
        code.loadThis();
        code.loadLocal(fields);
        code.push(rows.indexOf(shape));
        code.call(Guard.class, "areRowFields");
        code.ifZCmp(MethodBuilder.NE, positional);
        returnStranger(code);
        code.mark(positional);
        code.loadThis();
        code.loadArg(0);
        code.dup();
        code.readField(Guard.ROW_NAMES);
        code.push(rows.indexOf(shape));
        code.call(Guard.class, "hasRowNames");
        require(code, fits);
        writeIndexes(code, fields, form.rows.get(shape).slots, fits);
    }

    private void writeIndexes(MethodBuilder code, int fields, List<Slot> slots, int fits) {
        for (int i = 0; i < slots.size(); i++) {
            if (slots.get(i).isChecked()) {
                code.loadLocal(fields);
                code.checkCast(Type.getType(Object[].class));
                code.push(i);
                code.arrayLoad(OBJECT);
                checkPart(code, slots.get(i), fits);
            }
        }
    }

    /** Takes an object that the checked one refers to. It gives up once the wire is tripped. */
    private void checkPart(MethodBuilder code, Slot slot, int fits) {
        code.loadThis();
        code.swap();
        code.loadArg(1);
        code.push(1);
        code.math(MethodBuilder.ADD, Type.INT_TYPE);
        code.invokeVirtual(builder.type(), methodFor(slot));
        Label goOn = code.newLabel();
        code.ifZCmp(MethodBuilder.NE, goOn);
        code.push(false);
        code.storeLocal(fits);
        code.loadThis();
        code.call(Guard.class, "isIntact");
        code.ifZCmp(MethodBuilder.NE, goOn);
        returnConstant(code, false);
        code.mark(goOn);
    }

    private static void require(MethodBuilder code, int fits) {
        code.loadLocal(fits);
        code.math(MethodBuilder.AND, Type.INT_TYPE);
        code.storeLocal(fits);
    }

    private static void returnStranger(MethodBuilder code) {
        code.loadThis();
        code.loadArg(0);
        code.call(Guard.class, "meetStranger");
        code.returnValue();
    }

    private static void returnConstant(MethodBuilder code, boolean value) {
        code.push(value);
        code.returnValue();
    }
}
