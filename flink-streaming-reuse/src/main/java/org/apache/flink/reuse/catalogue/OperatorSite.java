package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.delegate.DelegatingStateBackend;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.streaming.api.operators.UserFunctionProvider;

import javax.annotation.Nullable;

import java.util.List;

/** One operator of a job, with everything around it that changes what it does to records. */
public final class OperatorSite {
    private static final String ROCKSDB = "org.apache.flink.contrib.streaming.state.";

    @Nullable final StreamOperatorFactory<?> factory;
    final StreamConfig config;
    final List<TypeSerializer<?>> inputs;
    final ClassLoader classLoader;
    final boolean objectReuseEnabled;
    @Nullable private final StateBackend stateBackend;

    /**
     * Describes an operator.
     *
     * @param factory null for the head and tail of an iteration, which have none
     * @param inputs the serializers of all inputs
     * @param stateBackend null if unknown, which counts as the heap
     * @param objectReuseEnabled what {@code isObjectReuseEnabled()} tells the operator
     */
    public OperatorSite(
            @Nullable StreamOperatorFactory<?> factory,
            StreamConfig config,
            List<TypeSerializer<?>> inputs,
            ClassLoader classLoader,
            @Nullable StateBackend stateBackend,
            boolean objectReuseEnabled) {
        this.factory = factory;
        this.config = config;
        this.inputs = inputs;
        this.classLoader = classLoader;
        this.stateBackend = stateBackend;
        this.objectReuseEnabled = objectReuseEnabled;
    }

    /** Whether keyed state refers to the objects put into it. Only RocksDB is known not to. */
    boolean stateIsOnHeap() {
        StateBackend backend =
                stateBackend instanceof DelegatingStateBackend
                        ? ((DelegatingStateBackend) stateBackend).getDelegatedStateBackend()
                        : stateBackend;
        String name = backend == null ? "" : backend.getClass().getName();
        return !name.equals(ROCKSDB + "EmbeddedRocksDBStateBackend")
                && !name.equals(ROCKSDB + "RocksDBStateBackend");
    }

    /** The operator instance, if the factory holds one. */
    @Nullable
    StreamOperator<?> operator() {
        return factory instanceof SimpleOperatorFactory
                ? ((SimpleOperatorFactory<?>) factory).getOperator()
                : null;
    }

    /** The function of an operator instance. */
    @Nullable
    Object function() {
        StreamOperator<?> operator = operator();
        return operator instanceof UserFunctionProvider
                ? ((UserFunctionProvider<?>) operator).getUserFunction()
                : null;
    }

    boolean takesOnlyRowData() {
        return !inputs.isEmpty() && inputs.stream().allMatch(RecordTypes::isRowData);
    }
}
