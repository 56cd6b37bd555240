package org.apache.flink.reuse.explain;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.json.JsonWriteFeature;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.json.JsonMapper;

import java.io.IOException;

/** The report for programs. It is ASCII, so a terminal finds nothing to act on in it either. */
final class JsonReport {
    private JsonReport() {}

    static String of(Explanation job) throws IOException {
        return JsonMapper.builder()
                        .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                        .build()
                        .writerWithDefaultPrettyPrinter()
                        .writeValueAsString(job)
                + "\n";
    }
}
