package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.Partitioner;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.reuse.analysis.Script;
import org.apache.flink.reuse.analysis.Unprovable;
import org.apache.flink.streaming.api.graph.NonChainedOutput;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.SimpleInputFormatOperatorFactory;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.operators.SimpleOutputFormatOperatorFactory;
import org.apache.flink.streaming.api.operators.SimpleUdfStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.SourceOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamGroupedReduceOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamProject;
import org.apache.flink.streaming.runtime.operators.TimestampsAndWatermarksOperator;
import org.apache.flink.streaming.runtime.partitioner.BroadcastPartitioner;
import org.apache.flink.streaming.runtime.partitioner.CustomPartitionerWrapper;
import org.apache.flink.streaming.runtime.partitioner.ForwardPartitioner;
import org.apache.flink.streaming.runtime.partitioner.GlobalPartitioner;
import org.apache.flink.streaming.runtime.partitioner.KeyGroupStreamPartitioner;
import org.apache.flink.streaming.runtime.partitioner.RebalancePartitioner;
import org.apache.flink.streaming.runtime.partitioner.RescalePartitioner;
import org.apache.flink.streaming.runtime.partitioner.ShufflePartitioner;
import org.apache.flink.streaming.runtime.partitioner.StreamPartitioner;

import javax.annotation.Nullable;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * For each of Flink's operators that AUTO can see through, a {@link Script} that calls users' code
 * as the operator does. It must name every call, and hand over everything that the operator keeps.
 */
@SuppressWarnings("deprecation")
public final class OperatorScripts {
    private static final List<Class<?>> PLAIN_FACTORIES =
            Arrays.asList(
                    SimpleOperatorFactory.class,
                    SimpleUdfStreamOperatorFactory.class,
                    SimpleInputFormatOperatorFactory.class,
                    SimpleOutputFormatOperatorFactory.class);

    static final List<Class<?>> BLIND_PARTITIONERS =
            Arrays.asList(
                    ForwardPartitioner.class,
                    RebalancePartitioner.class,
                    RescalePartitioner.class,
                    ShufflePartitioner.class,
                    BroadcastPartitioner.class,
                    GlobalPartitioner.class);

    private OperatorScripts() {}

    /**
     * The script of an operator, with the selectors of its keyed inputs and network outputs.
     *
     * @throws Unprovable if the operator is not one of those known, or is a subclass of one
     */
    public static Script of(
            @Nullable StreamOperatorFactory<?> factory,
            StreamConfig config,
            List<NonChainedOutput> networkOutputs,
            ClassLoader userClassLoader)
            throws ReflectiveOperationException {
        Script body = bodyOf(factory, config, userClassLoader);
        KeySelector<Object, ?> firstKey = erased(config.getStatePartitioner(0, userClassLoader));
        KeySelector<Object, ?> secondKey = erased(config.getStatePartitioner(1, userClassLoader));
        Script[] partitioners = new Script[networkOutputs.size()];
        for (int i = 0; i < partitioners.length; i++) {
            partitioners[i] = partitioning(networkOutputs.get(i).getPartitioner());
        }
        // A call on null has no target, so a selector that is absent does nothing.
        return (first, second) -> {
            for (Script partitioner : partitioners) {
                partitioner.run(Script.emitted(), null);
            }
            Script.escape(firstKey.getKey(first));
            Script.escape(secondKey.getKey(second));
            body.run(first, second);
        };
    }

    /** For a source of given elements, which is their script's input: what it reads them with. */
    @Nullable
    public static TypeSerializer<?> elementSerializer(@Nullable StreamOperatorFactory<?> factory)
            throws ReflectiveOperationException {
        Object function = null;
        if (factory != null && factory.getClass() == SourceOperatorFactory.class) {
            function = EndpointScripts.generatorOf(factory);
        } else if (operatorOf(factory)
                instanceof org.apache.flink.streaming.api.operators.StreamSource) {
            function =
                    ((org.apache.flink.streaming.api.operators.StreamSource<?, ?>)
                                    operatorOf(factory))
                            .getUserFunction();
        }
        return EndpointScripts.emitsGivenElements(function)
                ? (TypeSerializer<?>) PrivateFields.read(function, "serializer")
                : null;
    }

    /** For a keyed reduce, whose script's second input is its state: what it reads that with. */
    @Nullable
    public static TypeSerializer<?> stateSerializer(@Nullable StreamOperatorFactory<?> factory)
            throws ReflectiveOperationException {
        Object operator = operatorOf(factory);
        return operator instanceof StreamGroupedReduceOperator
                ? (TypeSerializer<?>) PrivateFields.read(operator, "serializer")
                : null;
    }

    private static Script bodyOf(
            @Nullable StreamOperatorFactory<?> factory, StreamConfig config, ClassLoader loader)
            throws ReflectiveOperationException {
        Object operator = operatorOf(factory);
        Script script = null;
        if (operator instanceof AbstractUdfStreamOperator) {
            script = EndpointScripts.ofFunction((AbstractUdfStreamOperator<?, ?>) operator);
            if (script == null) {
                script = FunctionScripts.of((AbstractUdfStreamOperator<?, ?>) operator);
            }
        } else if (operator != null) {
            script = withoutFunction(operator);
        } else if (factory != null) {
            script = EndpointScripts.of(factory, config, loader);
        }
        if (script == null) {
            Object unknown = operator != null ? operator : factory;
            throw unknown == null
                    ? new Unprovable("what an iteration does is not known")
                    : Unprovable.noScriptFor(unknown);
        }
        return script;
    }

    @Nullable
    static Object operatorOf(@Nullable StreamOperatorFactory<?> factory) {
        return factory != null && PLAIN_FACTORIES.contains(factory.getClass())
                ? ((SimpleOperatorFactory<?>) factory).getOperator()
                : null;
    }

    @Nullable
    private static Script withoutFunction(Object operator) throws ReflectiveOperationException {
        if (operator.getClass() == TimestampsAndWatermarksOperator.class) {
            WatermarkStrategy<Object> strategy =
                    erased(PrivateFields.read(operator, "watermarkStrategy"));
            return (in, none) -> emitWithWatermarks(in, strategy);
        }
        if (operator.getClass() == StreamProject.class) {
            return (in, none) -> {
                Script.escape(((Tuple) in).getField(0));
                Script.emit(Script.unknown());
            };
        }
        return null;
    }

    /** The generator is shown the record after its consumers have had it. */
    static void emitWithWatermarks(Object record, WatermarkStrategy<Object> strategy) {
        strategy.getAlignmentParameters();
        TimestampAssigner<Object> assigner = strategy.createTimestampAssigner(unknown());
        WatermarkGenerator<Object> generator = strategy.createWatermarkGenerator(unknown());
        Script.keep(assigner);
        Script.keep(generator);
        Script.betweenRecords((a, b) -> generator.onPeriodicEmit(unknown()));
        assigner.extractTimestamp(record, 0);
        Object emitted = Script.ifUsed(record);
        Script.emit(record);
        generator.onEvent(emitted, 0, unknown());
    }

    @SuppressWarnings("ReturnValueIgnored") // Only what hashCode does matters.
    private static Script partitioning(StreamPartitioner<?> partitioner)
            throws ReflectiveOperationException {
        if (BLIND_PARTITIONERS.contains(partitioner.getClass())) {
            return (record, none) -> {};
        }
        if (partitioner.getClass() == KeyGroupStreamPartitioner.class) {
            KeySelector<Object, ?> selector =
                    erased(PrivateFields.read(partitioner, "keySelector"));
            return (record, none) -> Objects.hashCode(selector.getKey(record));
        }
        if (partitioner.getClass() == CustomPartitionerWrapper.class) {
            KeySelector<Object, ?> selector =
                    erased(PrivateFields.read(partitioner, "keySelector"));
            Partitioner<Object> custom = erased(PrivateFields.read(partitioner, "partitioner"));
            return (record, none) -> custom.partition(selector.getKey(record), 0);
        }
        throw Unprovable.noScriptFor(partitioner);
    }

    /** In a script: an argument of which nothing is known. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    static <T> T unknown() {
        return erased(Script.unknown());
    }

    /** In a script: a collector or a context. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    static <T> T emitter() {
        return erased(Script.emitter());
    }

    /** A script knows no record types, so it takes every function as one of objects. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <T> T erased(@Nullable Object object) {
        return (T) object;
    }
}
