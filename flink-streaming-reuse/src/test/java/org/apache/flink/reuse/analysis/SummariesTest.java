package org.apache.flink.reuse.analysis;

import org.apache.flink.streaming.api.functions.co.KeyedBroadcastProcessFunction;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalWindowFunction;
import org.apache.flink.util.Collector;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

import java.io.Serializable;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

/** Holds the summaries against the real classes. */
class SummariesTest {
    private static final Summaries SUMMARIES = Summaries.get();

    private static Class<?> load(String name) {
        return ClassFiles.load(name, SummariesTest.class);
    }

    /** The real classes that a class in a header stands for. */
    private static List<Class<?>> realClasses(String name) {
        if (name.equals(Script.Emitter.class.getName())) {
            return List.of(
                    Collector.class,
                    KeyedBroadcastProcessFunction.Context.class,
                    KeyedBroadcastProcessFunction.OnTimerContext.class,
                    ProcessJoinFunction.Context.class,
                    InternalWindowFunction.InternalWindowContext.class,
                    load(
                            "org.apache.flink.streaming.api.functions.source.SourceFunction$SourceContext"));
        }
        return List.of(load(name));
    }

    /** The libraries that this module lacks are checked with the integration tests. */
    private static boolean isOnClassPath(String name) {
        return ClassLoader.getSystemResource(name.replace('.', '/') + ".class") != null;
    }

    @Test
    void everySelectorNamesARealMethodAndEveryStepFitsIt() {
        List<String> faults = new ArrayList<>();
        for (SummaryFile.Section section : SUMMARIES.builtIn()) {
            if (section.lines.isEmpty()
                    || section.version != null
                    || !section.names.stream().allMatch(SummariesTest::isOnClassPath)) {
                continue;
            }
            Set<String> unmatched = new HashSet<>();
            section.lines.forEach(line -> unmatched.addAll(line.selectors));
            String kind = section.kind.equals("value") ? "class" : section.kind;
            for (String name : section.names) {
                for (Class<?> type : realClasses(name)) {
                    for (Executable member : ShippedSummaries.membersOf(type)) {
                        String method = ShippedSummaries.nameOf(member);
                        String descriptor = ShippedSummaries.descriptorOf(member);
                        unmatched.removeIf(each -> SummaryFile.selects(each, method, descriptor));
                        Summary summary = SUMMARIES.find(kind, load(name), method, descriptor);
                        if (summary != null && isApi(member) && !fits(summary, member)) {
                            faults.add("the steps do not fit " + member);
                        }
                    }
                }
            }
            unmatched.forEach(selector -> faults.add(section.origin + " " + selector));
        }

        assertThat(faults).isEmpty();
    }

    private static boolean isApi(Executable member) {
        int modifiers = member.getModifiers();
        boolean uninherited =
                member.getDeclaringClass().isInterface() && Modifier.isStatic(modifiers);
        return Modifier.isPublic(modifiers) && !member.isSynthetic() && !uninherited;
    }

    /** It names no parameter that the method lacks, and says where a mutable result comes from. */
    private static boolean fits(Summary summary, Executable member) {
        Class<?> result = member instanceof Method method ? method.getReturnType() : void.class;
        return summary.fits(member.getParameterCount())
                && (summary.returns || result.isPrimitive() || SUMMARIES.isValue(result));
    }

    /** An element that notices when a library calls it. */
    public static final class Element implements Comparable<Element>, Serializable {
        private static final long serialVersionUID = 1L;
        private static final Set<String> CALLED = new HashSet<>();

        @Override
        public int compareTo(Element other) {
            CALLED.add("compareTo");
            return 0;
        }

        @Override
        public boolean equals(Object other) {
            CALLED.add("equals");
            return other instanceof Element;
        }

        @Override
        public int hashCode() {
            CALLED.add("hashCode");
            return 1;
        }

        @Override
        public String toString() {
            CALLED.add("toString");
            return "element";
        }
    }

    /** Runs each summarized method of each container for real, and then on the abstract heap. */
    @TestFactory
    Stream<DynamicTest> containersDoNoMoreThanTheirSummariesSay() {
        return SUMMARIES.builtIn().stream()
                .filter(section -> section.kind.equals("class"))
                .flatMap(section -> section.names.stream())
                .distinct()
                .filter(name -> name.startsWith("java.util."))
                .<Class<?>>map(SummariesTest::load)
                .filter(
                        type ->
                                !type.isInterface()
                                        && (Collection.class.isAssignableFrom(type)
                                                || Map.class.isAssignableFrom(type)))
                .map(
                        type ->
                                dynamicTest(
                                        type.getName(),
                                        () -> {
                                            List<String> faults = new ArrayList<>();
                                            int checked = 0;
                                            for (Method method : type.getMethods()) {
                                                checked +=
                                                        new Trial(type, method).run(faults) ? 1 : 0;
                                            }
                                            assertThat(checked).isGreaterThan(15);
                                            assertThat(faults).isEmpty();
                                        }));
    }

    /** One call on a container with one element, made twice: for real, and on the abstract heap. */
    private static final class Trial {
        private final Class<?> type;
        private final Method method;
        private final Machine machine = new Machine(16);
        private final IdentityHashMap<Object, Node> twins = new IdentityHashMap<>();

        Trial(Class<?> type, Method method) {
            this.type = type;
            this.method = method;
        }

        boolean run(List<String> faults) throws ReflectiveOperationException {
            String descriptor = Type.getMethodDescriptor(method);
            if (SUMMARIES.find("class", type, method.getName(), descriptor) == null) {
                return false;
            }
            Object receiver = container(type);
            List<Object> arguments = new ArrayList<>();
            List<Refs> refs = new ArrayList<>(List.of(Refs.of(twins.get(receiver))));
            for (Class<?> parameter : method.getParameterTypes()) {
                Object argument = sample(parameter);
                if (argument == null) {
                    return false;
                }
                arguments.add(argument);
                refs.add(parameter.isPrimitive() ? Refs.NONE : Refs.of(twins.get(argument)));
            }
            List<Object> before = contents(receiver);
            Element.CALLED.clear();
            Object result = method.invoke(receiver, arguments.toArray());
            Set<String> called = new HashSet<>(Element.CALLED);
            Call call = new Call(Opcodes.INVOKEVIRTUAL, type, method.getName(), descriptor, refs);
            Refs[] returned = new Refs[1];
            Set<String> analysed = new HashSet<>();
            machine.runToFixpoint(
                    root -> {
                        returned[0] = machine.invoke(call, root);
                        collectCalls(root.activation, analysed);
                    });

            Node container = twins.get(receiver);
            List<Object> after = contents(receiver);
            boolean same =
                    before.size() == after.size()
                            && (before.isEmpty()
                                    || before.get(before.size() - 1)
                                            == after.get(after.size() - 1));
            if (!same && container.written == null) {
                faults.add(method + " changes the container");
            }
            if (!leadsTo(Refs.of(container), after)) {
                faults.add(method + " stores more");
            }
            if (result != null && !leadsTo(returned[0], contents(result))) {
                faults.add(method + " returns more");
            }
            if (!analysed.containsAll(called)) {
                faults.add(method + " calls " + called);
            }
            return true;
        }

        private static void collectCalls(Activation activation, Set<String> names) {
            if (activation.target != null) {
                names.add(activation.target.name);
            }
            activation.callees.values().stream()
                    .filter(callee -> callee.depth > activation.depth)
                    .forEach(callee -> collectCalls(callee, names));
        }

        private boolean leadsTo(Refs start, List<Object> objects) {
            Map<Node, Finding> reached = new HashMap<>();
            Heap.reach(start, Finding.of("reached"), reached);
            return objects.stream()
                    .filter(twins::containsKey)
                    .map(twins::get)
                    .allMatch(reached::containsKey);
        }

        private static List<Object> contents(Object object) {
            List<Object> contents = new ArrayList<>();
            if (object instanceof Map<?, ?> map) {
                map.forEach((key, value) -> Collections.addAll(contents, key, value));
            } else if (object instanceof Iterable<?> iterable) {
                iterable.forEach(item -> contents.addAll(contents(item)));
            } else if (object instanceof Iterator<?> iterator) {
                iterator.forEachRemaining(contents::add);
            } else if (object instanceof Stream<?> stream) {
                stream.forEach(contents::add);
            } else if (object instanceof Map.Entry<?, ?> entry) {
                Collections.addAll(contents, entry.getKey(), entry.getValue());
            } else if (object instanceof Object[] array) {
                Collections.addAll(contents, array);
            } else {
                contents.add(object);
            }
            return contents;
        }

        private Object sample(Class<?> parameter) throws ReflectiveOperationException {
            if (parameter == int.class) {
                return 0;
            } else if (parameter == Object.class) {
                return twinned(new Element());
            } else if (parameter == Object[].class) {
                return twinned(new Object[1]);
            } else if (parameter == Collection.class || parameter == Map.class) {
                return container(parameter == Map.class ? HashMap.class : ArrayList.class);
            }
            return null;
        }

        @SuppressWarnings("unchecked")
        private Object container(Class<?> containerType) throws ReflectiveOperationException {
            Object container = twinned(containerType.getConstructor().newInstance());
            Object item = sample(Object.class);
            machine.heap.link(twins.get(container), Shape.ITEMS, Refs.of(twins.get(item)), null);
            if (container instanceof Map) {
                Object key = sample(Object.class);
                machine.heap.link(twins.get(container), Shape.KEYS, Refs.of(twins.get(key)), null);
                ((Map<Object, Object>) container).put(key, item);
            } else {
                ((Collection<Object>) container).add(item);
            }
            return container;
        }

        private Object twinned(Object object) {
            twins.put(object, machine.heap.add(Node.Kind.EXACT, object.getClass()));
            return object;
        }
    }
}
