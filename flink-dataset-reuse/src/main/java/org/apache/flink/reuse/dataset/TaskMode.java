package org.apache.flink.reuse.dataset;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.reuse.Installation;
import org.apache.flink.reuse.config.Api;
import org.apache.flink.reuse.config.ReuseSetting;
import org.apache.flink.runtime.jobgraph.tasks.AbstractInvokable;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The mode that a DataSet task runs in. */
public final class TaskMode {
    private static final Logger LOG = LoggerFactory.getLogger(TaskMode.class);

    private TaskMode() {}

    /** Resolves and logs the mode. Each task calls this once, as it starts. */
    public static ObjectReuseMode announce(AbstractInvokable task, ExecutionConfig config) {
        Installation.verify();
        ObjectReuseMode mode = ReuseSetting.of(config).modeFor(Api.DATA_SET);
        LOG.info(
                "{} runs in object reuse mode {}.",
                task.getEnvironment().getTaskInfo().getTaskNameWithSubtasks(),
                mode);
        return mode;
    }
}
