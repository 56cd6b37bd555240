package org.apache.flink.reuse.config;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.reuse.Installation;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The form of the setting in a job graph: the API's Boolean under stock's key, and a word under a
 * second key. A stock JobManager that finds a word under its own key hangs the job, and every
 * reader of {@code isObjectReuseEnabled()} on the cluster gets its API's answer without a patch.
 *
 * <p>The originals stay as the user set them, since one environment can submit many jobs.
 */
public final class ShippedConfig {
    private static final Logger LOG = LoggerFactory.getLogger(ShippedConfig.class);

    private ShippedConfig() {}

    public static ExecutionConfig of(ExecutionConfig config, Api api) {
        Installation.verify();
        Configuration options = config.toConfiguration();
        checkStreamingOptions(options, api);
        return isStockReadable(options) ? config : config.withConfiguration(of(options, api));
    }

    /** Returns {@code options} itself if stock Flink can read it. */
    public static Configuration of(Configuration options, Api api) {
        if (isStockReadable(options)) {
            return options;
        }
        ReuseSetting setting = ReuseOption.read(options);
        Configuration shipped = new Configuration(options);
        shipped.set(PipelineOptions.OBJECT_REUSE, setting.flagFor(api));
        if (setting.isWord()) {
            shipped.set(ReuseOption.SHIPPED_WORD, setting.name());
        }
        return shipped;
    }

    private static void checkStreamingOptions(Configuration options, Api api) {
        if (AuditOption.isOn(options) && api == Api.DATA_SET) {
            LOG.warn("{} has no effect on a DataSet job.", AuditOption.KEY);
        }
        if (!OverridesOption.read(options).isEmpty() && api == Api.DATA_SET) {
            throw new IllegalArgumentException(
                    String.format(
                            "'%s' is for DataStream and SQL jobs. Remove it for a DataSet job.",
                            OverridesOption.KEY));
        }
    }

    private static boolean isStockReadable(Configuration options) {
        return options.getOptional(ReuseOption.TEXT).map(ReuseOption::isStockValue).orElse(true);
    }
}
