package org.apache.flink.reuse.connectors;

import org.apache.flink.reuse.connectors.jobs.JdbcJobs;
import org.apache.flink.reuse.connectors.rig.ExternalSystem;
import org.apache.flink.reuse.connectors.rig.Mode;
import org.apache.flink.reuse.connectors.rig.Reading;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;

/** The JDBC sinks against an embedded H2 database. */
class JdbcTest extends ConnectorTestBase implements ExternalSystem {
    private static final String RELEASE = "flink-connector-jdbc-3.3.0-1.20";

    private Connection database;

    @Override
    List<String> releases() {
        return List.of(RELEASE);
    }

    @Override
    List<Class<?>> pipelineClasses() {
        return List.of(JdbcJobs.class);
    }

    @Override
    ExternalSystem startSystem(Path folder) throws SQLException {
        database = DriverManager.getConnection(address());
        try (Statement statement = database.createStatement()) {
            statement.execute("create table readings (pipeline varchar, reading varchar)");
        }
        return this;
    }

    @Override
    void stopSystem() throws SQLException {
        database.close();
    }

    /** Told that objects are reused, the connector would make its own copy. */
    @Override
    Mode withoutCopies() {
        return Mode.STOCK_WITH_FALSE_COPIES;
    }

    @Override
    public String address() {
        return "jdbc:h2:mem:readings";
    }

    @Override
    public Map<String, List<String>> contents() throws SQLException {
        Map<String, List<String>> contents = new HashMap<>();
        try (Statement statement = database.createStatement();
                ResultSet rows = statement.executeQuery("select * from readings")) {
            while (rows.next()) {
                contents.computeIfAbsent(rows.getString(1), id -> new ArrayList<>())
                        .add(rows.getString(2));
            }
        }
        return contents;
    }

    /** The other tests compare each mode with these. */
    @Test
    void everyPipelineWritesTheRunningTotals() throws Exception {
        List<String> totals =
                LongStream.rangeClosed(1, Reading.COUNT)
                        .mapToObj(n -> "total," + n + "," + n * (n + 1) / 2)
                        .sorted()
                        .toList();

        assertThat(stockResults().values()).containsOnly(totals);
    }

    @ParameterizedTest
    @EnumSource(names = {"NOTHING_SET", "DEFAULT", "FULL_REUSE"})
    void theReleaseForFlink119IsRightToo(Mode mode) throws Exception {
        runLikeStock(
                "flink-connector-jdbc-3.2.0-1.19",
                mode,
                named("freshToFunction", "reusedToFunction"));
    }
}
