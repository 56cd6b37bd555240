package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.it.auto.generated.Model.Item;
import org.apache.flink.reuse.it.auto.generated.Model.Part;
import org.apache.flink.reuse.plan.EdgePlan;
import org.apache.flink.reuse.plan.HandOver;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.graph.StreamConfig;

import org.assertj.core.api.SoftAssertions;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import javax.tools.ToolProvider;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

/**
 * The bytecode of each compiler gets the right verdict. A function's name says which that is: those
 * that read or give need no copy, and those that change, keep or hold do.
 */
class CompilersTest {
    private static final String SOURCES = "src/test/resources/languages/";
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir Path classes;

    @ParameterizedTest
    @CsvSource({"Java8, 8", "Java8, 11", "Java8, 17", "Java17, 17", "Java8, 21", "Java21, 21"})
    void java(String source, int release) throws Exception {
        assumeThat(Runtime.version().feature()).isGreaterThanOrEqualTo(release);
        String[] arguments = arguments(source + ".java", "--release", "" + release, "-proc:none");

        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
        checkFunctions();
    }

    @Test
    void scala() throws Exception {
        assertThat(scala.tools.nsc.Main.process(arguments("Functions.scala"))).isTrue();
        checkFunctions();
    }

    @Test
    void kotlin() throws Exception {
        String[] arguments = arguments("Functions.kt", "-no-stdlib", "-jvm-target", "11");

        assertThat(new K2JVMCompiler().exec(System.err, arguments)).isEqualTo(ExitCode.OK);
        checkFunctions();
    }

    private String[] arguments(String source, String... options) {
        Stream<String> common =
                Stream.of("-nowarn", "-cp", CLASS_PATH, "-d", classes.toString(), SOURCES + source);
        return Stream.concat(Stream.of(options), common).toArray(String[]::new);
    }

    private void checkFunctions() throws Exception {
        List<String> names =
                Stream.of(classes.toFile().list())
                        .map(file -> file.replace(".class", ""))
                        .filter(name -> name.matches(".*(Reads|Gives|Changes|Keeps|Holds)\\w+"))
                        .toList();
        assertThat(names).hasSizeGreaterThan(2);
        SoftAssertions softly = new SoftAssertions();
        URL[] folder = {classes.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(folder, getClass().getClassLoader())) {
            ChainDriver.with(
                    loader,
                    driver -> {
                        for (String name : names) {
                            check(loader.loadClass(name), driver, softly);
                        }
                    });
        }
        softly.assertAll();
    }

    private static void check(Class<?> type, ChainDriver driver, SoftAssertions softly)
            throws Exception {
        Object function = type.getConstructor().newInstance();
        StreamConfig chain =
                ChainDriver.chainOf(type.getClassLoader(), numbers -> addJob(numbers, function));
        String expected = driver.run(chain, ObjectReuseMode.COPY_PER_OPERATOR).trace();
        String withoutCopies = driver.run(chain, ObjectReuseMode.DEFAULT).trace();
        ChainDriver.Run auto = driver.run(chain, ObjectReuseMode.AUTO);
        List<EdgePlan> plans = List.copyOf(auto.plan().edges().values());
        boolean needsCopy = !type.getSimpleName().matches("(Reads|Gives).*");

        softly.assertThat(expected).as("%s", type).doesNotContain("failed");
        softly.assertThat(auto.trace()).as("%s", type).isEqualTo(expected);
        softly.assertThat(!withoutCopies.equals(expected))
                .as("%s differs without copies", type)
                .isEqualTo(needsCopy);
        softly.assertThat(plans.stream().anyMatch(plan -> plan.handOver() == HandOver.COPY))
                .as("%s: %s", type, plans)
                .isEqualTo(needsCopy);
        softly.assertThat(plans.toString()).doesNotContain("planning failed");
    }

    /** A producer feeds a map that changes its input. A consumer gets one item again and again. */
    @SuppressWarnings("unchecked")
    private static void addJob(DataStream<Long> numbers, Object function) {
        Item reused = new Item(new Part(), new Part());
        DataStream<String> results =
                function instanceof FlatMapFunction
                        ? numbers.flatMap(
                                        (FlatMapFunction<Long, Item>) function,
                                        Types.POJO(Item.class))
                                .map(item -> "count " + item.left.count++)
                        : numbers.map(
                                        id -> {
                                            reused.id = id;
                                            return reused;
                                        })
                                .map((MapFunction<Item, String>) function, Types.STRING);
        results.filter(
                result -> {
                    Model.trace(result);
                    return true;
                });
    }
}
