package org.apache.flink.test.util;

import org.apache.flink.FlinkVersion;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** What Flink's migration tests link against. Flink does not publish the jar that holds it. */
public interface MigrationTest {

    static FlinkVersion getMostRecentlyPublishedVersion() {
        return FlinkVersion.v1_19;
    }

    /** Marks methods that write new snapshots. They never run here. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface SnapshotsGenerator {}

    /** The same, for methods with arguments. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface ParameterizedSnapshotsGenerator {
        String value();
    }
}
