package org.apache.flink.reuse.config;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.configuration.GlobalConfiguration;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

import static org.apache.flink.api.common.ObjectReuseMode.COPY_PER_OPERATOR;
import static org.apache.flink.api.common.ObjectReuseMode.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** The keys below {@code pipeline.object-reuse}. */
class StreamingOptionsTest {
    private static final Object TWO_OVERRIDES =
            Map.of("enrich", DEFAULT, "Sink: a, b", COPY_PER_OPERATOR);

    @TempDir Path conf;

    @AfterEach
    void restoreParser() {
        GlobalConfiguration.setStandardYaml(true);
    }

    private static Configuration with(String key, String text) {
        return Configuration.fromMap(Map.of(key, text));
    }

    private Configuration load(String file, String text) throws IOException {
        Files.writeString(conf.resolve(file), text);
        return GlobalConfiguration.loadConfiguration(conf.toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "enrich:DEFAULT,Sink: a, b:COPY_PER_OPERATOR",
                "  enrich : default , 'Sink: a, b' : copy-per-operator ,\r\n",
                "\"enrich=true, Sink: a, b=false\"",
                "{enrich: \"Default\", \"Sink: a, b\": 'COPY_PER_OPERATOR'}",
                "enrich: DEFAULT\r\nSink: a, b: COPY_PER_OPERATOR\r\n",
                "enrich:DEFAULT,Sink: a, b:false,enrich:true"
            })
    void overridesAsPeopleTypeThem(String text) {
        assertThat(OverridesOption.read(with(OverridesOption.KEY, text))).isEqualTo(TWO_OVERRIDES);
    }

    @Test
    void overridesAsANestedYamlMap() throws IOException {
        String yaml = OverridesOption.KEY + ":\n  enrich: default\n  'Sink: a, b': false\n";

        assertThat(OverridesOption.read(load("config.yaml", yaml))).isEqualTo(TWO_OVERRIDES);
    }

    @Test
    void overridesInTheOldFileAndAsAMapOption() throws IOException {
        String line = OverridesOption.KEY + ": enrich: DEFAULT, Sink: a, b: false\r\n";
        assertThat(OverridesOption.read(load("flink-conf.yaml", line))).isEqualTo(TWO_OVERRIDES);

        for (boolean standardYaml : new boolean[] {true, false}) {
            Configuration config = new Configuration(standardYaml);
            config.set(
                    ConfigOptions.key(OverridesOption.KEY).mapType().noDefaultValue(),
                    Map.of("enrich", "DEFAULT", "Sink: a, b", "false"));
            assertThat(OverridesOption.read(config)).isEqualTo(TWO_OVERRIDES);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"enrich", "enrich:DEFALT", "a:AUTO,enrich:", "DEFAULT"})
    void aBadOverrideNamesTheKeyAndTheChoices(String text) {
        assertThatThrownBy(() -> OverridesOption.read(with(OverridesOption.KEY, text)))
                .hasMessageContainingAll(OverridesOption.KEY, "FULL_REUSE");
    }

    @Test
    void anOperatorHasOneMode() {
        assertThatThrownBy(() -> OverridesOption.read(with(OverridesOption.KEY, "a:auto,a:true")))
                .hasMessageContaining("'a' both AUTO and DEFAULT");
    }

    @Test
    void badValuesFailOnTheClient() {
        ExecutionConfig audit = new ExecutionConfig(with(AuditOption.KEY, "yes"));
        assertThatThrownBy(() -> ShippedConfig.of(audit, Api.DATA_STREAM))
                .hasMessageContainingAll(AuditOption.KEY, "'yes'", "true, false");

        ExecutionConfig overrides = new ExecutionConfig(with(OverridesOption.KEY, "a:DEFAULT"));
        assertThatThrownBy(() -> ShippedConfig.of(overrides, Api.DATA_SET))
                .hasMessageContaining("DataSet");
    }

    @Test
    void allThreeKeysSurviveFlinksNestedYaml() throws IOException {
        Map<String, String> settings =
                Map.of(
                        ReuseOption.KEY, "DEFAULT",
                        AuditOption.KEY, "true",
                        OverridesOption.KEY, "enrich:AUTO");
        Iterable<String> lines =
                ConfigurationUtils.convertConfigToWritableLines(
                        Configuration.fromMap(settings), false);

        assertThat(load("config.yaml", String.join("\n", lines)).toMap()).isEqualTo(settings);
    }
}
