package org.apache.flink.reuse.audit;

import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.testutils.logging.LoggerAuditingExtension;
import org.apache.flink.types.Row;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.slf4j.event.Level;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

class EdgeAuditTest {
    @RegisterExtension
    final LoggerAuditingExtension log = new LoggerAuditingExtension(EdgeAudit.class, Level.INFO);

    private final EdgeAudit audit =
            new EdgeAudit("Parse", "Enrich", 1, new UnregisteredMetricsGroup());

    private static final class Order {
        private String customer = "secret";
        transient int cache;
        final long[] amounts = {1, 2};
        final Date placed = new Date(5);
        final StringBuilder note = new StringBuilder();
        final Row row = Row.of(1, "secret");
        List<Order> related = new ArrayList<>();
        Map<String, int[]> counts = new HashMap<>(Map.of("secret", new int[1], "b", new int[1]));
        Set<String> tags = new HashSet<>(Set.of("secret"));
        Order parent = this;
    }

    private static Arguments change(String path, Consumer<Order> change) {
        return Arguments.of(path, change);
    }

    static Stream<Arguments> changes() {
        return Stream.of(
                change("Order.customer", order -> order.customer = "other secret"),
                change("Order.cache", order -> order.cache++),
                change("Order.amounts", order -> order.amounts[1]++),
                change("Order.placed", order -> order.placed.setTime(6)),
                change("Order.note", order -> order.note.append("secret")),
                change("Order.row[1]", order -> order.row.setField(1, null)),
                change("Order.related", order -> order.related.add(order)),
                change("Order.counts[*].value", order -> order.counts.get("secret")[0]++),
                change("Order.tags", order -> order.tags.clear()),
                change("Order.parent", order -> order.parent = null));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void namesWhoChangedWhichFieldOnceAndNoValue(String path, Consumer<Order> change) {
        for (int i = 0; i < 40; i++) {
            Order original = new Order();
            Order copy = new Order();
            if (i == 30) {
                change.accept(copy);
            }
            audit.onCopy(original, copy);
            if (i < 20) {
                change.accept(i < 10 ? original : copy);
            }
        }
        audit.finish();

        assertThat(log.getMessages())
                .containsExactly(
                        "Audit: Parse changes " + path + " after emitting it to Enrich.",
                        "Audit: Enrich changes " + path + " of its input from Parse.",
                        "Audit: the copy from Parse to Enrich differs in " + path + ".");
    }

    @Test
    void anotherContainerClassOrOrderIsNoDifference() {
        Order original = new Order();
        original.related = List.of();
        original.counts = new LinkedHashMap<>();
        original.counts.put("secret", new int[1]);
        original.counts.put("b", new int[1]);

        audit.onCopy(original, new Order());
        audit.onCopy(null, null);
        audit.finish();

        assertThat(log.getMessages())
                .containsExactly("Audit: nothing seen on Parse -> Enrich, in 2 of 2 records.");
    }

    @Test
    void aHugeRecordIsWatchedInPartAndAnUnreadableOneNotAtAll() {
        List<Integer> huge = new ArrayList<>(IntStream.range(0, 100_000).boxed().toList());
        audit.onCopy(huge, new ArrayList<>(huge));
        List<Integer> staleView = huge.subList(0, 1);
        huge.add(1);
        audit.onCopy(staleView, staleView);
        audit.finish();

        assertThat(log.getMessages())
                .containsExactly("Audit: Parse changes ArrayList after emitting it to Enrich.");
    }

    @Test
    void holdsFewRecordsAndStillSamplesLateOnes() {
        List<WeakReference<long[]>> sent = new ArrayList<>();
        for (int i = 0; i < 300_000; i++) {
            long[] record = {i};
            sent.add(new WeakReference<>(record));
            audit.onCopy(record, record.clone());
            record[0] += i > 10_000 ? 1 : 0;
        }
        System.gc();

        assertThat(sent.stream().filter(record -> record.get() != null).count()).isBetween(1L, 17L);
        audit.finish();
        assertThat(log.getMessages()).singleElement().asString().contains("Parse changes long[]");
    }
}
