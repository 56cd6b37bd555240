package org.apache.flink.reuse.connectors;

import org.apache.flink.reuse.connectors.jobs.JdbcJobs;
import org.apache.flink.reuse.connectors.rig.Cluster;
import org.apache.flink.reuse.connectors.rig.Reading;

import org.junit.jupiter.api.Test;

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
class JdbcTest extends ConnectorTestBase implements Cluster.ExternalSystem {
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
    Cluster.ExternalSystem startSystem(Path folder) throws SQLException {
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

        assertThat(withCopies(RELEASE).results().values()).containsOnly(totals);
    }
}
