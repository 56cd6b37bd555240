package org.apache.flink.reuse.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** The demo's table. The first row is the baseline. */
record DemoReport(int records, List<Row> rows) {
    record Row(
            String mode,
            double recordsPerSecond,
            double copiesPerRecord,
            double bytesPerRecord,
            String resultDigest) {}

    boolean resultsAgree() {
        return rows.stream().allMatch(this::agrees);
    }

    private boolean agrees(Row row) {
        return row.resultDigest().equals(rows.get(0).resultDigest());
    }

    void printTo(PrintWriter out) {
        Row baseline = rows.get(0);
        out.printf(
                Locale.ROOT,
                "%n%,d JSON orders: parsed, enriched in a chain, keyed and windowed.%n%n",
                records);
        out.printf(
                "%-17s %11s %7s %14s %13s  %s%n",
                "mode", "records/s", "speed", "copies/record", "bytes/record", "results");
        for (Row row : rows) {
            out.printf(
                    Locale.ROOT,
                    "%-17s %,11.0f %6.2fx %14.2f %,13.0f  %s%n",
                    row.mode(),
                    row.recordsPerSecond(),
                    row.recordsPerSecond() / baseline.recordsPerSecond(),
                    row.copiesPerRecord(),
                    row.bytesPerRecord(),
                    row.resultDigest() + (agrees(row) ? "" : " DIFFERENT"));
        }
        out.println();
        out.println(resultsAgree() ? "The results agree in all modes." : "The results differ.");
    }
}
