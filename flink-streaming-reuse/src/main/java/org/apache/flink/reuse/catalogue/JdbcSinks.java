package org.apache.flink.reuse.catalogue;

import org.apache.flink.reuse.analysis.Unprovable;

import java.util.stream.Stream;

/**
 * The sinks of flink-connector-jdbc add each record itself to a batch, unless {@code
 * isObjectReuseEnabled()} is true. So they must own every part, and a script could show no more.
 */
final class JdbcSinks {
    private JdbcSinks() {}

    /** Gives that as the reason, if the object is one of them. */
    static void refuse(Object sink) {
        if (Stream.of(
                        "connector.jdbc.internal.GenericJdbcSinkFunction",
                        "connector.jdbc.xa.JdbcXaSinkFunction",
                        "connector.jdbc.sink.JdbcSink",
                        "connector.jdbc.core.datastream.sink.JdbcSink")
                .anyMatch(name -> Connector.hasClass(sink, name))) {
            throw new Unprovable("a JDBC sink keeps each record until its batch is written");
        }
    }
}
