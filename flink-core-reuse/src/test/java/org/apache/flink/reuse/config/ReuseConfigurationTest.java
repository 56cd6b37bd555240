package org.apache.flink.reuse.config;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.ObjectReuseMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.util.InstantiationUtil;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

import static org.apache.flink.api.common.ObjectReuseMode.AUTO;
import static org.apache.flink.api.common.ObjectReuseMode.COPY_PER_OPERATOR;
import static org.apache.flink.api.common.ObjectReuseMode.DEFAULT;
import static org.apache.flink.api.common.ObjectReuseMode.FULL_REUSE;
import static org.apache.flink.reuse.config.ReuseOption.KEY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Configurations are compared as maps, since {@code Configuration.equals} is asymmetric. */
@SuppressWarnings("deprecation")
class ReuseConfigurationTest {

    @AfterEach
    void forgetTheLoadedFileFormat() {
        GlobalConfiguration.setStandardYaml(true);
    }

    private static Configuration options(String value) {
        return Configuration.fromMap(Map.of(KEY, value));
    }

    private static ExecutionConfig configured(Configuration options) {
        ExecutionConfig config = new ExecutionConfig();
        config.configure(options, ExecutionConfig.class.getClassLoader());
        return config;
    }

    @ParameterizedTest
    @CsvSource({
        "COPY_PER_OPERATOR, COPY_PER_OPERATOR, COPY_PER_OPERATOR, false, false",
        "DEFAULT,           DEFAULT,           DEFAULT,           true,  false",
        "FULL_REUSE,        FULL_REUSE,        FULL_REUSE,        true,  true",
        "AUTO,              AUTO,              DEFAULT,           false, false",
        "false,             COPY_PER_OPERATOR, DEFAULT,           false, false",
        "true,              DEFAULT,           FULL_REUSE,        true,  true",
    })
    void eachSettingMeansTheSameOnClientAndCluster(
            String value,
            ObjectReuseMode streaming,
            ObjectReuseMode dataSet,
            boolean streamingFlag,
            boolean dataSetFlag)
            throws Exception {
        ExecutionConfig client = configured(options(value));
        ExecutionConfig streamingJob =
                InstantiationUtil.clone(ShippedConfig.of(client, Api.DATA_STREAM));
        ExecutionConfig dataSetJob =
                InstantiationUtil.clone(ShippedConfig.of(client, Api.DATA_SET));

        for (ExecutionConfig config : new ExecutionConfig[] {client, streamingJob}) {
            assertThat(config.getObjectReuseMode()).isEqualTo(streaming);
            assertThat(config.isObjectReuseEnabled()).isEqualTo(streamingFlag);
            assertThat(config.archive().getObjectReuseEnabled()).isEqualTo(streamingFlag);
        }
        assertThat(ReuseSetting.of(dataSetJob).modeFor(Api.DATA_SET)).isEqualTo(dataSet);
        assertThat(dataSetJob.isObjectReuseEnabled()).isEqualTo(dataSetFlag);
        assertThat(dataSetJob.toConfiguration().toMap())
                .containsEntry(KEY, "" + value.equals("true"));
        assertThat(ShippedConfig.withFlagOff(dataSetJob).isObjectReuseEnabled()).isFalse();
        assertThat(client.toConfiguration().toMap()).isEqualTo(Map.of(KEY, value));
    }

    @Test
    void nothingSetIsAutoAndStoresNothing() {
        ExecutionConfig config = configured(new Configuration());

        assertThat(config.getObjectReuseMode()).isEqualTo(AUTO);
        assertThat(config.isObjectReuseEnabled()).isFalse();
        assertThat(ShippedConfig.of(config, Api.DATA_STREAM).toConfiguration().toMap()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "full_reuse",
                "Full-Reuse",
                " FULL_REUSE\t",
                "FULL_REUSE\r",
                "'full-reuse'",
                " \" FULL_REUSE \" ",
                "\u201cFULL_REUSE\u201d\u00a0"
            })
    void readsAValueAsTypedAndNeverRewritesIt(String value) {
        Configuration shared = options(value);
        ExecutionConfig config = new ExecutionConfig(shared);

        config.configure(shared, getClass().getClassLoader());
        config.setObjectReuseMode(FULL_REUSE);
        config.enableObjectReuse();

        assertThat(config.getObjectReuseMode()).isEqualTo(FULL_REUSE);
        assertThat(shared.toMap()).isEqualTo(Map.of(KEY, value));
    }

    @Test
    void theDefaultLocaleDoesNotMatter() {
        Locale original = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            assertThat(ReuseSetting.parse("copy-per-operator").modeFor(Api.DATA_SET))
                    .isEqualTo(COPY_PER_OPERATOR);
        } finally {
            Locale.setDefault(original);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "flink-conf.yaml | pipeline.object-reuse: \"full-reuse\"  # fast | FULL_REUSE",
                "flink-conf.yaml | pipeline.object-reuse: 'True'                 | DEFAULT",
                "config.yaml     | pipeline.object-reuse: default                | DEFAULT",
                "config.yaml     | pipeline: {object-reuse: false}        | COPY_PER_OPERATOR",
            })
    void readsBothFileFormats(String file, String line, ObjectReuseMode mode, @TempDir Path folder)
            throws IOException {
        Files.writeString(folder.resolve(file), line + "\r\n");

        Configuration loaded = GlobalConfiguration.loadConfiguration(folder.toString());

        assertThat(configured(loaded).getObjectReuseMode()).isEqualTo(mode);
    }

    @ParameterizedTest
    @ValueSource(strings = {"yes", "", "FULLREUSE", "1", "%s"})
    void aBadValueNamesKeyValueAndChoices(String value) {
        assertThatThrownBy(() -> configured(options(value)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(
                        KEY,
                        "'" + value + "'",
                        "AUTO, DEFAULT, COPY_PER_OPERATOR, FULL_REUSE, true");
    }

    @Test
    void otherCodeStillReadsABoolean() {
        assertThat(options("DEFAULT").get(PipelineOptions.OBJECT_REUSE)).isTrue();
        assertThat(options("full_reuse").getBoolean(KEY, false)).isTrue();
        assertThat(options("AUTO").getBoolean(KEY, true)).isFalse();
        assertThat(new Configuration().getBoolean(KEY, true)).isTrue();
    }

    @Test
    void otherBooleanKeysTakeNoWords() {
        Configuration other = Configuration.fromMap(Map.of("pipeline.force-kryo", "DEFAULT"));

        assertThatThrownBy(() -> other.get(PipelineOptions.FORCE_KRYO))
                .hasMessageContaining("pipeline.force-kryo");
        assertThatThrownBy(() -> other.getBoolean("pipeline.force-kryo", false))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @EnumSource(ObjectReuseMode.class)
    void theOldSwitchesMeanTheBooleans(ObjectReuseMode mode) {
        ExecutionConfig config = new ExecutionConfig().setObjectReuseMode(mode);
        assertThat(config.getObjectReuseMode()).isEqualTo(mode);
        assertThat(config.toConfiguration().toMap()).isEqualTo(Map.of(KEY, mode.name()));

        assertThat(ReuseSetting.of(config.enableObjectReuse()))
                .isEqualTo(mode == FULL_REUSE ? ReuseSetting.FULL_REUSE : ReuseSetting.TRUE);
        assertThat(ReuseSetting.of(config.disableObjectReuse())).isEqualTo(ReuseSetting.FALSE);
    }

    @Test
    void aShippedConfigCanBeReadBackAndChanged() {
        ExecutionConfig shipped = ShippedConfig.of(configured(options("DEFAULT")), Api.DATA_STREAM);

        assertThat(configured(shipped.toConfiguration()).getObjectReuseMode()).isEqualTo(DEFAULT);
        assertThat(shipped.disableObjectReuse().toConfiguration().toMap())
                .isEqualTo(Map.of(KEY, "false"));
    }

    @Test
    void stockFlinkCopiesForAJobWithOverrides() {
        Configuration options = options("true");
        options.setString(OverridesOption.KEY, "enrich:COPY_PER_OPERATOR");

        ExecutionConfig shipped = ShippedConfig.of(new ExecutionConfig(options), Api.DATA_STREAM);

        assertThat(shipped.toConfiguration().toMap()).containsEntry(KEY, "false");
        assertThat(shipped.getObjectReuseMode()).isEqualTo(DEFAULT);
        assertThat(shipped.isObjectReuseEnabled()).isTrue();
    }

    @Test
    void shippingKeepsEverythingElse() throws Exception {
        ExecutionConfig config = configured(options("FULL_REUSE"));
        config.setParallelism(7);
        config.setNumberOfExecutionRetries(2).setExecutionRetryDelay(1234);
        config.registerKryoType(StringBuilder.class);

        ExecutionConfig shipped =
                InstantiationUtil.clone(ShippedConfig.of(config, Api.DATA_STREAM));

        assertThat(shipped.getParallelism()).isEqualTo(7);
        assertThat(shipped.getRestartStrategy()).isEqualTo(config.getRestartStrategy());
        assertThat(shipped.getRegisteredKryoTypes()).containsExactly(StringBuilder.class);
    }
}
