package org.apache.flink.reuse.system;

import org.apache.flink.util.function.FunctionUtils;

import example.ledger.Gate;
import example.ledger.LedgerJob;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/** The input and output of a {@link LedgerJob}, over all the runs that continue one another. */
final class Ledger {
    private final Path folder;
    private int events;

    Ledger(Path folder) throws IOException {
        this.folder = folder;
        Files.createDirectories(folder.resolve(LedgerJob.OUTPUT));
        allow(0);
    }

    Path folder() {
        return folder;
    }

    /** How many events the source has been allowed to emit. */
    int events() {
        return events;
    }

    void allow(int more) throws IOException {
        events += more;
        new Gate(events, false).write(folder);
    }

    /** Lets the job finish, after the next end of a block. */
    void endInput() throws IOException {
        events = (events / LedgerJob.BLOCK + 1) * LedgerJob.BLOCK;
        new Gate(events, true).write(folder);
    }

    /** Whether the sink has committed as many lines as the complete blocks have events. */
    boolean hasCaughtUp() throws IOException {
        try (Stream<String> lines = committedLines()) {
            return lines.count() >= events - events % LedgerJob.BLOCK;
        }
    }

    LedgerCheck check() throws IOException {
        try (Stream<String> lines = committedLines()) {
            return LedgerCheck.of(lines, events);
        }
    }

    void assertExact() throws IOException {
        assertThat(check()).as("The output in %s", folder).isEqualTo(LedgerCheck.EXACT);
    }

    private Stream<String> committedLines() throws IOException {
        return Files.list(folder.resolve(LedgerJob.OUTPUT))
                .filter(file -> !file.getFileName().toString().startsWith("."))
                .map(FunctionUtils.uncheckedFunction(Files::readAllLines))
                .flatMap(lines -> lines.stream());
    }
}
