package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;

import javax.annotation.Nullable;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs calls on the abstract heap. A call runs its target's bytecode, or else a summary, or else it
 * is an unknown call, which may do anything with all that it is handed.
 */
final class Machine {
    /** Steps and not time, so that a verdict does not depend on the load of the machine. */
    private static final int MAX_STEPS = 400_000;

    private static final int PAIRS_PER_STEP = 16;

    /** ASM keeps a frame of variables per instruction. */
    private static final int MAX_FRAME_CELLS = 1_000_000;

    final Heap heap = new Heap();

    /** The calls that emit, with the objects that they emit to the main and to side outputs. */
    final Map<Activation, Refs> mainEmits = new LinkedHashMap<>();

    final Map<Activation, Refs> sideEmits = new LinkedHashMap<>();

    private final Summaries summaries = Summaries.get();
    private final Site root = new Site(new Activation(null, this), null);
    private final Map<String, Refs> constants = new HashMap<>();
    private final Set<Object> bodiesRun = new HashSet<>();
    private final int maxDepth;
    @Nullable private Target watchedInitializer;
    private int steps;
    private int round;

    /** A call that is deeper than {@code maxDepth} is taken as an unknown one. */
    Machine(int maxDepth) {
        this.maxDepth = maxDepth;
    }

    /** Repeats the action until it teaches nothing new. */
    void runToFixpoint(Consumer<Site> action) {
        do {
            round++;
            action.accept(root);
        } while (heap.takeChanged());
    }

    void spend(int cost) {
        steps += cost;
        if (isExhausted()) {
            throw new Unprovable("it runs more code than the analysis has steps for");
        }
    }

    /** A load or a store takes time for each pair of a holder and a value. */
    void spendOnPairs(Refs holders, Refs values) {
        spend(holders.count() * values.count() / PAIRS_PER_STEP);
    }

    boolean isExhausted() {
        return steps > MAX_STEPS;
    }

    boolean hasRun(Target method) {
        return bodiesRun.contains(method);
    }

    Node instantiate(Site site, Object place, Class<?> type) {
        Node node = site.activation.allocate(heap, place, Node.Kind.EXACT, type);
        node.allocated = true;
        heap.disturbances.mayInitialize(type, site);
        return node;
    }

    Refs invoke(Call call, Site site) {
        Target resolved = Target.resolve(call.owner, call.name, call.descriptor);
        if (call.isStatic()) {
            // A lambda's class was initialised when the lambda was made.
            if (!call.name.startsWith("lambda$")) {
                heap.disturbances.mayInitialize(call.owner, site);
            }
            return enter(call, resolved, null, site);
        }
        heap.use(call.arguments.get(0));
        if (call.name.equals("getClass")
                || call.name.equals("equals")
                || call.owner == Class.class) {
            // A list's class decides what it is equal to.
            call.arguments.forEach(argument -> heap.testClass(argument, null, site));
        }
        Refs result = Refs.NONE;
        for (Node receiver : heap.cast(call.arguments.get(0), call.owner)) {
            result = result.plus(dispatch(call.on(receiver), resolved, receiver, site));
        }
        return result;
    }

    private Refs dispatch(Call call, @Nullable Target resolved, Node receiver, Site site) {
        if (receiver.kind == Node.Kind.OUTSIDE
                && heap.outsideCall == null
                && !site.activation.idle) {
            heap.outsideCall = site.finding("calls " + call);
        }
        Target target = null;
        if (resolved != null) {
            boolean fixed =
                    call.opcode == Opcodes.INVOKESPECIAL
                            || !resolved.canBeOverridden()
                            || Modifier.isFinal(call.owner.getModifiers())
                            || (receiver.decodedBy != null && summaries.isGenerated(call.owner));
            target =
                    fixed
                            ? resolved
                            : receiver.hasExactType() ? resolved.select(receiver.type) : null;
        }
        Lambda lambda = receiver.lambda;
        if (lambda != null && call.opcode != Opcodes.INVOKESPECIAL && lambda.mayBridge(call)) {
            Refs result = lambda.invoke(receiver, call, site, this);
            boolean alone =
                    lambda.implementsExactly(call) || (target != null && target.isAbstract());
            return alone ? result : result.plus(enter(call, target, receiver, site));
        }
        return enter(call, target, receiver, site);
    }

    private Refs enter(Call call, @Nullable Target target, @Nullable Node receiver, Site site) {
        spend(1);
        MethodNode code = target == null ? null : target.code;
        Object body = code != null ? target : summaries.find(call, target, receiver);
        if (body == null) {
            boolean unreadable =
                    target != null
                            && !ClassFiles.isSummarized(target.owner)
                            && ClassFiles.read(target.owner) == null;
            return callUnknown(
                    call,
                    site,
                    unreadable ? "whose class file cannot be read" : "which is unknown");
        }
        if (code != null
                && (long) code.instructions.size() * (code.maxLocals + code.maxStack)
                        > MAX_FRAME_CELLS) {
            return callUnknown(call, site, "which is too large to analyse");
        }
        Activation callee = activation(body, receiver, site);
        if (callee == null) {
            return callUnknown(call, site, "which is nested too deep to analyse");
        }
        callee.callers.add(site);
        boolean newArguments = callee.pass(call.arguments);
        if (callee.running) {
            callee.reentered = true;
            if (newArguments) {
                heap.markChanged();
            }
        } else if (newArguments || callee.round != round) {
            run(callee, call);
        }
        return callee.result;
    }

    /** A recursion is unrolled once. From then on it shares the activation that it re-enters. */
    @Nullable
    private Activation activation(Object body, @Nullable Node receiver, Site site) {
        Object key = Arrays.asList(site.instruction, body, receiver);
        Activation callee = site.activation.callees.get(key);
        if (callee != null) {
            return callee;
        }
        Activation innermost = null;
        for (Site at = site; at != null && callee == null; at = at.activation.caller) {
            if (at.activation.body == body) {
                callee = innermost;
                innermost = at.activation;
            }
        }
        if (callee == null) {
            if (site.activation.depth >= maxDepth) {
                return null;
            }
            callee = new Activation(site, body);
        }
        site.activation.callees.put(key, callee);
        return callee;
    }

    private void run(Activation callee, Call call) {
        bodiesRun.add(callee.body);
        callee.round = round;
        callee.running = true;
        if (callee.body == watchedInitializer) {
            callee.watched = true;
            callee.idle = false;
        } else if (call.owner.getName().startsWith("java.util.stream.")) {
            // Its summary runs a function at once, but the stream may run it at any later time.
            callee.idle = false;
            callee.deferred = true;
        }
        Refs result =
                callee.target != null
                        ? BytecodeRun.run(this, callee)
                        : SummaryRun.run(this, callee, call.with(callee.arguments));
        callee.running = false;
        Refs merged = callee.result.plus(result);
        // Only a recursive call can have been given a result that has grown since.
        if (callee.reentered && !merged.equals(callee.result)) {
            heap.markChanged();
        }
        callee.result = merged;
    }

    /** The rule that makes the analysis fail closed. */
    Refs callUnknown(Call call, Site site, String which) {
        if ((summaries.isRefused(call.owner) || looksIntoException(call, site))
                && !site.initializesClass()) {
            throw new Unprovable(
                    site.finding("calls " + call + ", which can reach anything").toString());
        }
        Finding handOver = site.finding("hands it to " + call + ", " + which);
        for (Refs argument : call.arguments) {
            heap.use(argument);
            heap.escape(argument, handOver);
            if (mayCompareValues(call.owner)) {
                heap.compare(argument.filter(node -> node.kind == Node.Kind.VALUE), site);
            }
        }
        if (call.isConstructor() && !call.isStatic()) {
            call.arguments.get(0).forEach(heap::makeForeign);
        }
        if (!makesException(call) && !(site.activation.watched && getsOnlyValues(call))) {
            heap.unreadCode.noteUnknownCall(call, site);
            heap.callUnknown(site, "calls " + call + ", " + which);
        }
        return unknownResult(call, site);
    }

    /** A summary does not say what its method throws, and that may lead to its arguments. */
    private boolean looksIntoException(Call call, Site site) {
        Type returned = Type.getReturnType(call.descriptor);
        if (!Throwable.class.isAssignableFrom(call.owner)
                || ClassFiles.isPlatform(call.owner)
                || returned.getSort() < Type.ARRAY
                || Target.resolve(Throwable.class, call.name, call.descriptor) != null) {
            return false;
        }
        return !summaries.isValue(ClassFiles.load(returned, site.referrer()));
    }

    /** The JDK's constructors of exceptions call one method that a subclass can override. */
    private static boolean makesException(Call call) {
        return call.isConstructor()
                && Throwable.class.isAssignableFrom(call.owner)
                && ClassFiles.isPlatform(call.owner)
                && call.arguments.get(0).filter(Machine::fillsItsOwnStackTrace).isEmpty();
    }

    private static boolean fillsItsOwnStackTrace(Node node) {
        Target fill = Target.resolve(node.type, "fillInStackTrace", "()Ljava/lang/Throwable;");
        return fill != null && !ClassFiles.isPlatform(fill.owner);
    }

    /** The JDK's identity maps, atomics and references do, and so may code that was not read. */
    private static boolean mayCompareValues(Class<?> owner) {
        return owner.getName().startsWith("java.util.")
                || owner.getName().startsWith("java.lang.ref.")
                || !ClassFiles.isSummarized(owner);
    }

    /** Whether this is a library call that is handed no way to any record. */
    private static boolean getsOnlyValues(Call call) {
        return ClassFiles.isSummarized(call.owner)
                && (call.isConstructor() ? call.parameters() : call.arguments)
                        .stream()
                                .allMatch(
                                        refs ->
                                                refs.filter(node -> node.kind != Node.Kind.VALUE)
                                                        .isEmpty());
    }

    Refs unknownResult(Call call, Site site) {
        Type type = Type.getReturnType(call.descriptor);
        return type.getSort() < Type.ARRAY
                ? Refs.NONE
                : heap.narrow(heap.outside, type, site.referrer());
    }

    /** Anyone can reach a static final field's object, but the initialiser shows its class. */
    Refs loadConstant(Class<?> owner, String field) {
        Target initializer = Target.resolve(owner, "<clinit>", "()V");
        if (initializer == null || initializer.code == null) {
            return heap.outside;
        }
        runInitializer(initializer);
        boolean analysed =
                root.activation.callees.containsKey(Arrays.asList(null, initializer, null));
        return analysed ? constants.getOrDefault(key(owner, field), Refs.NONE) : heap.outside;
    }

    /** Runs the class's static initialiser as if a record were on its way meanwhile. */
    void watchInitializer(Class<?> type) {
        watchedInitializer = Target.resolve(type, "<clinit>", "()V");
        if (watchedInitializer != null) {
            runInitializer(watchedInitializer);
        }
    }

    private void runInitializer(Target initializer) {
        Class<?> owner = initializer.owner;
        Call call =
                new Call(Opcodes.INVOKESTATIC, owner, "<clinit>", "()V", Collections.emptyList());
        enter(call, initializer, null, root);
    }

    void storeConstant(Class<?> owner, String field, Refs value) {
        Refs before = constants.getOrDefault(key(owner, field), Refs.NONE);
        if (!before.plus(value).equals(before)) {
            constants.put(key(owner, field), before.plus(value));
            heap.markChanged();
        }
    }

    private static String key(Class<?> owner, String field) {
        return owner.getName() + "." + field;
    }
}
