package org.apache.flink.reuse.analysis;

import org.apache.flink.reuse.analysis.LibrarySamples.Sample;
import org.apache.flink.reuse.it.libraries.Releases;

import com.google.protobuf.Api;
import com.google.protobuf.ByteString;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import example.avro.Stop;
import org.apache.commons.lang3.ClassUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/** Runs each method that a library's summaries describe, in three releases of the libraries. */
class LibrarySummariesTest {
    private static final int MAX_CALLS_PER_METHOD = 16;

    @ParameterizedTest
    @EnumSource(Releases.class)
    void librariesDoNoMoreThanTheirSummariesSay(Releases releases) throws Exception {
        Map<String, Set<String>> outcome = releases.run(Trials.class);

        assertThat(outcome.get("faults")).isEmpty();
        LibrarySamples.byLibrary()
                .keySet()
                .forEach(
                        library ->
                                assertThat(outcome.get(library))
                                        .as("methods of %s that ran", library)
                                        .hasSizeGreaterThan(library.equals("Thrift") ? 4 : 30));
    }

    /** A mistyped selector would leave its method unknown, or without one of its lines. */
    @Test
    void everySelectorNamesAMethodOfSomeRelease() throws Exception {
        Set<String> unmatched = new TreeSet<>(Releases.USUAL.run(UnmatchedSelectors.class));
        unmatched.retainAll(Releases.NEWEST.run(UnmatchedSelectors.class));

        assertThat(unmatched).isEmpty();
    }

    public static final class UnmatchedSelectors implements Callable<Set<String>> {
        @Override
        public Set<String> call() throws Exception {
            List<Class<?>> generated =
                    List.of(
                            Api.class,
                            Struct.class,
                            Api.Builder.class,
                            Struct.Builder.class,
                            Value.Builder.class,
                            com.google.protobuf.FloatValue.Builder.class);
            Set<String> all = new HashSet<>();
            Set<String> matched = new HashSet<>();
            for (SummaryFile.Section section : Summaries.get().builtIn()) {
                if (section.origin.matches("(jackson|avro|protobuf|thrift|gson|fastjson).*")
                        && !section.kind.equals("decoded")
                        && !section.lines.isEmpty()) {
                    List<Executable> members = new ArrayList<>();
                    generated.stream()
                            .filter(section::lists)
                            .forEach(type -> members.addAll(ShippedSummaries.membersOf(type)));
                    for (String name : section.names) {
                        if (getClass()
                                        .getClassLoader()
                                        .getResource(name.replace('.', '/') + ".class")
                                != null) {
                            members.addAll(
                                    ShippedSummaries.membersOf(ClassFiles.load(name, getClass())));
                        }
                    }
                    for (SummaryFile.Line line : section.lines) {
                        for (String selector : line.selectors) {
                            all.add(line.origin + " " + selector);
                            if (members.stream()
                                    .anyMatch(
                                            member ->
                                                    SummaryFile.selects(
                                                            selector,
                                                            ShippedSummaries.nameOf(member),
                                                            ShippedSummaries.descriptorOf(
                                                                    member)))) {
                                matched.add(line.origin + " " + selector);
                            }
                        }
                    }
                }
            }
            all.removeAll(matched);
            return all;
        }
    }

    /** Gives the faults, and for each library the methods that ran without throwing. */
    public static final class Trials implements Callable<Map<String, Set<String>>> {
        private final Set<String> faults = new TreeSet<>();
        private final Map<Sample, Object> examples = new LinkedHashMap<>();

        @Override
        public Map<String, Set<String>> call() throws Exception {
            Map<String, Set<String>> outcome = new LinkedHashMap<>(Map.of("faults", faults));
            for (Map.Entry<String, List<Sample>> library : LibrarySamples.byLibrary().entrySet()) {
                examples.clear();
                for (Sample sample :
                        Stream.concat(library.getValue().stream(), LibrarySamples.common().stream())
                                .toList()) {
                    examples.put(sample, sample.get());
                }
                Set<String> ran = new TreeSet<>();
                for (Sample receiver : library.getValue()) {
                    tryMembers(receiver, ran);
                }
                outcome.put(library.getKey(), ran);
            }
            return outcome;
        }

        private void tryMembers(Sample receiver, Set<String> ran) throws Exception {
            if (examples.get(receiver) == null
                    || ClassFiles.isPlatform(examples.get(receiver).getClass())) {
                return;
            }
            Class<?> type =
                    examples.get(receiver) instanceof ByteString
                            ? ByteString.class
                            : examples.get(receiver).getClass();
            List<Executable> members = new ArrayList<>(List.of(type.getMethods()));
            Collections.addAll(members, type.getConstructors());
            if (type.getName().startsWith("com.alibaba")) {
                Collections.addAll(
                        members,
                        ClassFiles.load(type.getPackageName() + ".JSON", type).getMethods());
            }
            for (Executable member : members) {
                if (!member.isSynthetic() && isDescribed(type, member)) {
                    List<List<Sample>> choices = new ArrayList<>();
                    if (member instanceof Method && !Modifier.isStatic(member.getModifiers())) {
                        choices.add(List.of(receiver));
                    }
                    for (Class<?> parameter : member.getParameterTypes()) {
                        choices.add(samplesOf(parameter));
                    }
                    if (tryAll(member, choices)) {
                        ran.add(type.getSimpleName() + " " + member);
                    }
                }
            }
        }

        private static boolean isDescribed(Class<?> type, Executable member) {
            String name = ShippedSummaries.nameOf(member);
            String descriptor = ShippedSummaries.descriptorOf(member);
            Class<?> owner = member.getDeclaringClass();
            return Summaries.get()
                                    .find(
                                            "class",
                                            Modifier.isStatic(member.getModifiers()) ? owner : type,
                                            name,
                                            descriptor)
                            != null
                    || (!ClassFiles.isPlatform(owner)
                            && Summaries.get().find("inherited", owner, name, descriptor) != null)
                    || (type == Stop.Builder.class && owner == type);
        }

        private List<Sample> samplesOf(Class<?> parameter) {
            return examples.keySet().stream()
                    .filter(
                            sample ->
                                    examples.get(sample) == null
                                            ? parameter == Object.class
                                            : ClassUtils.primitiveToWrapper(parameter)
                                                    .isInstance(examples.get(sample)))
                    .toList();
        }

        /** Each call is made twice, to show an object that is not new. */
        private boolean tryAll(Executable member, List<List<Sample>> choices) throws Exception {
            int combinations = choices.stream().mapToInt(List::size).reduce(1, Math::multiplyExact);
            Set<Object> made = Collections.newSetFromMap(new IdentityHashMap<>());
            int calls = 0;
            for (int i = 0; i < 2 * combinations && calls < MAX_CALLS_PER_METHOD; i++) {
                List<Object> operands = new ArrayList<>();
                int rest = i / 2;
                for (List<Sample> choice : choices) {
                    operands.add(choice.get(rest % choice.size()).get());
                    rest /= choice.size();
                }
                List<String> found = new MethodTrial(made).run(member, operands);
                if (found == null) {
                    i |= 1;
                } else {
                    calls++;
                    found.forEach(fault -> faults.add(member + " " + fault));
                }
            }
            return calls > 0;
        }
    }
}
