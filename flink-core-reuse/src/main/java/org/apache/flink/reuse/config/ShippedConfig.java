package org.apache.flink.reuse.config;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.reuse.Installation;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The form of the setting in a job graph. A word becomes false under stock's key, and travels with
 * its API's Boolean under keys of our own. A stock JobManager hangs on a word, and true would have
 * a stock TaskManager drop the copies that the modes' contracts rely on.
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
        ReuseSetting setting = settingOf(options);
        Configuration shipped = new Configuration(options);
        shipped.set(PipelineOptions.OBJECT_REUSE, setting == ReuseSetting.TRUE);
        if (setting.isWord()) {
            shipped.set(ReuseOption.SHIPPED_WORD, setting.name());
            if (setting.flagFor(api)) {
                shipped.setString(ReuseOption.SHIPPED_FLAG, "true");
            }
        }
        return shipped;
    }

    /** A shallow copy of a job graph's config, in which {@code isObjectReuseEnabled()} is false. */
    public static ExecutionConfig withFlagOff(ExecutionConfig shipped) {
        Configuration options = new Configuration(shipped.toConfiguration());
        options.set(PipelineOptions.OBJECT_REUSE, false);
        options.removeKey(ReuseOption.SHIPPED_FLAG);
        return shipped.withConfiguration(options);
    }

    /**
     * Stock Flink ignores overrides, so with true it would not copy for an operator that needs it.
     */
    private static ReuseSetting settingOf(Configuration options) {
        ReuseSetting setting = ReuseOption.read(options);
        boolean overridden =
                setting == ReuseSetting.TRUE && !OverridesOption.read(options).isEmpty();
        return overridden ? ReuseSetting.DEFAULT : setting;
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
        return options.getOptional(ReuseOption.TEXT).map(ReuseOption::isStockValue).orElse(true)
                && settingOf(options) == ReuseOption.read(options);
    }
}
