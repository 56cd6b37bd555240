package org.apache.flink.reuse.audit;

import org.apache.flink.metrics.MetricGroup;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import javax.annotation.Nullable;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Watches a sample of the records on one copying edge. The producer holds the original and the
 * consumer the copy, so a later change to either names who made it.
 */
public final class EdgeAudit {
    private static final Logger LOG = LoggerFactory.getLogger(EdgeAudit.class);

    private static final int ALWAYS_WATCHED = 256;
    private static final int WATCHED_AT_ONCE = 16;

    /** A task works this many times as long as it audits. */
    private static final int WORK_PER_AUDIT = 20;

    private enum Finding {
        PRODUCER_CHANGED("auditProducerChanged", "%1$s changes %3$s after emitting it to %2$s"),
        CONSUMER_CHANGED("auditConsumerChanged", "%2$s changes %3$s of its input from %1$s"),
        COPY_DIFFERS("auditCopyDiffers", "the copy from %1$s to %2$s differs in %3$s");

        private final String metric;
        private final String sentence;

        Finding(String metric, String sentence) {
            this.metric = metric;
            this.sentence = sentence;
        }
    }

    private final String producer;
    private final String consumer;
    private final int edgesInTask;
    private final Deque<Watch> watches = new ArrayDeque<>();
    private final Map<Finding, String> findings = new ConcurrentSkipListMap<>();

    private long records;
    private long watched;
    private long nextSample = 1;
    private long lastSample;
    private long lastSampleEnded = System.nanoTime();

    public EdgeAudit(String producer, String consumer, int edgesInTask, MetricGroup metrics) {
        this.producer = producer;
        this.consumer = consumer;
        this.edgesInTask = edgesInTask;
        for (Finding finding : Finding.values()) {
            metrics.gauge(finding.metric, () -> findings.containsKey(finding) ? 1 : 0);
        }
        metrics.gauge("auditFindings", () -> String.join("; ", findings.values()));
        metrics.gauge("auditRecordsWatched", () -> watched);
    }

    /** Call for every record, before the consumer gets the copy. */
    public void onCopy(@Nullable Object original, @Nullable Object copy) {
        if (++records >= nextSample) {
            sample(original, copy);
        }
    }

    private void sample(@Nullable Object original, @Nullable Object copy) {
        long started = System.nanoTime();
        // The newest is checked soon, before a change is undone; the oldest late, for a slow one.
        check(watches.peekLast());
        if (watches.size() == WATCHED_AT_ONCE) {
            check(watches.removeFirst());
        }
        try {
            SnapshotTaker taker = new SnapshotTaker();
            Snapshot ofOriginal = taker.take(original);
            Snapshot ofCopy = new SnapshotTaker().take(copy);
            if (taker.isComparableWithCopy()) {
                String difference = ofOriginal.pathOfDifference(ofCopy);
                report(Finding.COPY_DIFFERS, difference);
                // One snapshot for both halves what a watch holds.
                ofCopy = difference == null ? ofOriginal : ofCopy;
            }
            watches.addLast(new Watch(original, ofOriginal, copy, ofCopy));
            watched++;
        } catch (IllegalAccessException | RuntimeException | LinkageError e) {
            skipUnreadable(e);
        }
        scheduleNextSample(started, System.nanoTime());
    }

    /** Spends a fixed share of the time, so a slow stream has every record watched. */
    private void scheduleNextSample(long started, long ended) {
        long gap = records - lastSample;
        double nanosPerRecord = (double) Math.max(1, started - lastSampleEnded) / gap;
        double affordable = (ended - started) * WORK_PER_AUDIT * edgesInTask / nanosPerRecord;
        // One pause must not stop the audit for long, and random gaps do not follow the data.
        long longest = (long) Math.min(2 * affordable, 8.0 * gap);
        boolean everyRecord = records < ALWAYS_WATCHED || longest < 2;
        nextSample =
                records + 1 + (everyRecord ? 0 : ThreadLocalRandom.current().nextLong(longest));
        lastSample = records;
        lastSampleEnded = ended;
    }

    private void check(@Nullable Watch watch) {
        if (watch == null) {
            return;
        }
        try {
            report(Finding.PRODUCER_CHANGED, changeIn(watch.original, watch.originalThen));
            report(Finding.CONSUMER_CHANGED, changeIn(watch.copy, watch.copyThen));
        } catch (IllegalAccessException | RuntimeException | LinkageError e) {
            skipUnreadable(e);
        }
    }

    @Nullable
    private static String changeIn(@Nullable Object object, Snapshot then)
            throws IllegalAccessException {
        return then.pathOfDifference(new SnapshotTaker().take(object));
    }

    /** Another thread may be changing the record. The message could hold its data. */
    private void skipUnreadable(Throwable cause) {
        LOG.debug("Could not read a record from {}: {}", producer, cause.getClass().getName());
    }

    private void report(Finding finding, @Nullable String path) {
        if (path != null && !findings.containsKey(finding)) {
            findings.put(finding, String.format(finding.sentence, producer, consumer, path));
            LOG.warn("Audit: {}.", findings.get(finding));
        }
    }

    /** Checks what is still watched, and says so if nothing was ever seen. */
    public void finish() {
        while (!watches.isEmpty()) {
            check(watches.removeFirst());
        }
        if (findings.isEmpty()) {
            LOG.info(
                    "Audit: nothing seen on {} -> {}, in {} of {} records.",
                    producer,
                    consumer,
                    watched,
                    records);
        }
    }

    private static final class Watch {
        @Nullable final Object original;
        final Snapshot originalThen;
        @Nullable final Object copy;
        final Snapshot copyThen;

        Watch(
                @Nullable Object original,
                Snapshot originalThen,
                @Nullable Object copy,
                Snapshot copyThen) {
            this.original = original;
            this.originalThen = originalThen;
            this.copy = copy;
            this.copyThen = copyThen;
        }
    }
}
