package org.apache.flink.reuse.chain;

import org.apache.flink.streaming.api.operators.AbstractInput;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorV2;
import org.apache.flink.streaming.api.operators.Input;
import org.apache.flink.streaming.api.operators.MultipleInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

import java.util.ArrayList;
import java.util.List;

/** A multi-input operator that notes each value in {@link Seen} and forwards it. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class ForwardAllInputs<T> extends AbstractStreamOperatorV2<T>
        implements MultipleInputStreamOperator<T> {
    private final List<Input> inputs = new ArrayList<>();

    private ForwardAllInputs(StreamOperatorParameters<T> parameters, int count, String place) {
        super(parameters, count);
        for (int id = 1; id <= count; id++) {
            inputs.add(
                    new AbstractInput<T, T>(this, id) {
                        @Override
                        public void processElement(StreamRecord<T> record) {
                            Seen.at(place, record.getValue());
                            output.collect(record);
                        }
                    });
        }
    }

    @Override
    public List<Input> getInputs() {
        return inputs;
    }

    static final class Factory<T> extends AbstractStreamOperatorFactory<T> {
        private final int count;
        private final String place;

        Factory(int count, String place) {
            this.count = count;
            this.place = place;
        }

        @Override
        public <O extends StreamOperator<T>> O createStreamOperator(
                StreamOperatorParameters<T> parameters) {
            return (O) new ForwardAllInputs<>(parameters, count, place);
        }

        @Override
        public Class<? extends StreamOperator> getStreamOperatorClass(ClassLoader loader) {
            return ForwardAllInputs.class;
        }
    }
}
