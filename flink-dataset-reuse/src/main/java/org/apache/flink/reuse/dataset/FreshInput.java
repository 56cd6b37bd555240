package org.apache.flink.reuse.dataset;

import org.apache.flink.runtime.operators.TaskContext;
import org.apache.flink.util.MutableObjectIterator;

import java.io.IOException;

/** Gives a non-reusing path to the drivers that have only a reusing one. */
public final class FreshInput<T> implements MutableObjectIterator<T> {
    private final MutableObjectIterator<T> input;

    private FreshInput(MutableObjectIterator<T> input) {
        this.input = input;
    }

    /** Returns the task's input, which ignores reuse targets unless the job reuses objects. */
    public static <T> MutableObjectIterator<T> unlessReusing(TaskContext<?, ?> task, int index) {
        MutableObjectIterator<T> input = task.getInput(index);
        return task.getExecutionConfig().isObjectReuseEnabled() ? input : new FreshInput<>(input);
    }

    @Override
    public T next(T reuse) throws IOException {
        return input.next();
    }

    @Override
    public T next() throws IOException {
        return input.next();
    }
}
