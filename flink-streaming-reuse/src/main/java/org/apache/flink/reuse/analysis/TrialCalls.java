package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Handle;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import javax.annotation.Nullable;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The calls on a {@link TrialPath}. Summaries say what may happen, so they are of no use here. */
final class TrialCalls {
    private static final int MAX_DEPTH = 32;
    private static final Pattern STATE =
            Pattern.compile(
                    "org\\.apache\\.flink\\.api\\.common\\.state\\.(Value|List|Map|Broadcast)State");
    private static final Pattern ONLY_READS =
            Pattern.compile(
                    "java\\.lang\\.(Object|Math|StringBuilder)|java\\.util\\.Objects"
                            + "|java\\.io\\.PrintStream|org\\.slf4j\\.Logger");
    private static final Pattern ADDS = Pattern.compile("(add|offer)(First|Last)?|push|put");
    private static final Pattern LOOKS_UP = Pattern.compile("get|contains(Key)?|peek");

    private final TrialPath path;
    private final TrialHeap heap;
    private final boolean stateIsOnHeap;
    private final Map<TrialValue, TrialValue> statesByDescriptor = new HashMap<>();

    TrialCalls(TrialPath path, TrialHeap heap, boolean stateIsOnHeap) {
        this.path = path;
        this.heap = heap;
        this.stateIsOnHeap = stateIsOnHeap;
    }

    /** Returns null for a void method. A receiver is the first argument. */
    @Nullable
    TrialValue invoke(
            boolean virtual,
            Class<?> owner,
            String name,
            String descriptor,
            List<TrialValue> arguments) {
        Type returned = Type.getReturnType(descriptor);
        Target target = Target.resolve(owner, name, descriptor);
        TrialValue result = null;
        if (virtual) {
            TrialValue receiver = arguments.get(0);
            heap.dereference(receiver);
            if (receiver.lambda != null && target != null && target.isAbstract()) {
                return fit(invokeLambda(receiver, arguments), returned);
            }
            result = describedCall(owner, name, returned, arguments);
            target = dispatch(target, owner, receiver);
        }
        if (result == null) {
            boolean followed =
                    target != null && target.code != null && path.stack.size() < MAX_DEPTH;
            result =
                    followed
                            ? new TrialRun(target, arguments, path, heap, this).run()
                            : unknownCall(owner, name, returned, arguments);
        }
        return fit(result, returned);
    }

    /** A record may well be of exactly the class that the code names. */
    @Nullable
    private static Target dispatch(@Nullable Target target, Class<?> owner, TrialValue receiver) {
        if (target == null || !target.canBeOverridden()) {
            return target;
        }
        boolean asNamed =
                Modifier.isFinal(owner.getModifiers())
                        || (receiver.contents == TrialValue.Contents.DATA
                                && !Modifier.isAbstract(owner.getModifiers()));
        return receiver.type != null ? target.select(receiver.type) : asNamed ? target : null;
    }

    @Nullable
    private TrialValue invokeLambda(TrialValue lambda, List<TrialValue> passed) {
        Handle method = lambda.lambda;
        Class<?> owner = ClassFiles.load(method.getOwner(), lambda.lambdaHost);
        List<TrialValue> arguments = new ArrayList<>(lambda.fields.values());
        arguments.addAll(passed.subList(1, passed.size()));
        boolean constructs = method.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        if (constructs) {
            arguments.add(0, TrialHeap.allocate(owner));
        }
        Type[] types = Type.getArgumentTypes(method.getDesc());
        for (int i = 0, at = arguments.size() - types.length; i < types.length; i++, at++) {
            TrialValue argument = arguments.get(at);
            boolean isCapturedPrimitive = argument.real != null && types[i].getSort() < Type.ARRAY;
            arguments.set(
                    at,
                    isCapturedPrimitive
                            ? TrialHeap.unboxed(argument.real, types[i])
                            : fit(argument, types[i]));
        }
        boolean virtual =
                method.getTag() == Opcodes.H_INVOKEVIRTUAL
                        || method.getTag() == Opcodes.H_INVOKEINTERFACE;
        TrialValue result = invoke(virtual, owner, method.getName(), method.getDesc(), arguments);
        return constructs ? arguments.get(0) : result;
    }

    /** Null unless it is one of the few calls whose effect is certain. */
    @Nullable
    private TrialValue describedCall(
            Class<?> owner, String name, Type returned, List<TrialValue> arguments) {
        TrialValue receiver = arguments.get(0);
        if (receiver.isCollector && name.startsWith("collect")) {
            heap.emit(arguments.get(1));
            return receiver;
        }
        boolean isFlinks = owner.getName().startsWith("org.apache.flink.");
        if (name.equals("getRuntimeContext")) {
            return TrialValue.object(null);
        }
        if (isFlinks && arguments.size() == 2 && STATE.matcher(returned.getClassName()).matches()) {
            boolean keyed = owner.getSimpleName().matches(".*RuntimeContext|KeyedStateStore");
            return statesByDescriptor.computeIfAbsent(
                    arguments.get(1), key -> newState(stateIsOnHeap || !keyed));
        }
        boolean isState = STATE.matcher(owner.getName()).matches();
        boolean isCollection =
                ClassFiles.isPlatform(owner)
                        && (Collection.class.isAssignableFrom(owner)
                                || Map.class.isAssignableFrom(owner));
        // A subclass of the user's may do anything.
        boolean plain = receiver.items != null || receiver.contents == TrialValue.Contents.DATA;
        return isState || (isCollection && plain) ? containerCall(name, isState, arguments) : null;
    }

    private TrialValue newState(boolean byReference) {
        TrialValue state = TrialValue.object(null);
        state.items = byReference ? new ArrayList<>() : null;
        heap.roots.add(state);
        return state;
    }

    @Nullable
    private TrialValue containerCall(String name, boolean isState, List<TrialValue> arguments) {
        TrialValue container = arguments.get(0);
        List<TrialValue> items = container.items == null ? new ArrayList<>() : container.items;
        if (ADDS.matcher(name).matches() || name.equals("update") || name.equals("clear")) {
            heap.change(container, "calls " + name + " on");
            if (!ADDS.matcher(name).matches() || name.equals("put")) {
                // A put may replace any entry.
                items.clear();
            }
            if (arguments.size() > 1) {
                TrialValue item = arguments.get(arguments.size() - 1);
                heap.use(item);
                items.add(item);
                heap.link(container, item, isState ? "state" : "a collection");
            }
            return TrialValue.unknown(1);
        }
        if (name.equals("value")) {
            return items.isEmpty() ? TrialValue.data(1) : items.get(0);
        }
        if (name.equals("size") || name.equals("isEmpty")) {
            boolean counted =
                    container.itemsAreAll
                            && !Set.class.isAssignableFrom(container.type)
                            && !Map.class.isAssignableFrom(container.type);
            return counted
                    ? TrialValue.ofInt(name.equals("size") ? items.size() : items.isEmpty() ? 1 : 0)
                    : TrialValue.unknown(1);
        }
        if (LOOKS_UP.matcher(name).matches()) {
            // The result may be any item, which the path then no longer knows for sure.
            items.forEach(heap::forget);
            return TrialValue.unknown(1);
        }
        return null;
    }

    private TrialValue unknownCall(
            Class<?> owner, String name, Type returned, List<TrialValue> arguments) {
        if (owner == Object.class && name.equals("<init>")) {
            return TrialValue.unknown(1);
        }
        arguments.forEach(heap::use);
        if (ClassFiles.isPlatform(owner) && Summaries.get().isValue(owner)) {
            return TrialValue.computedFrom(arguments, 1);
        }
        boolean makesEmptyCollection =
                name.equals("<init>")
                        && arguments.get(0).items != null
                        && arguments.stream().skip(1).allMatch(size -> size.number != null);
        if (!makesEmptyCollection && !ONLY_READS.matcher(owner.getName()).matches()) {
            arguments.forEach(heap::forget);
        }
        return TrialValue.unknown(Math.max(1, returned.getSize()));
    }

    /** Boxing and unboxing change the size of a value. */
    @Nullable
    private static TrialValue fit(@Nullable TrialValue value, Type type) {
        if (type.getSort() == Type.VOID) {
            return null;
        }
        return value.getSize() == type.getSize()
                ? value
                : TrialValue.computedFrom(Collections.singleton(value), type.getSize());
    }
}
