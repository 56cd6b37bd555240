package org.apache.flink.reuse.it.sql;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.reuse.testing.StockClassLoader;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

import java.util.List;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Compares AUTO with unpatched Flink on {@code -Dsql.random=N} queries from {@code sql.seed} on.
 */
class RandomQueriesTest {
    private static final int PER_JOB = 50;

    @Test
    @EnabledIfSystemProperty(named = "sql.random", matches = "\\d+")
    void autoGivesStockResults() throws Exception {
        StockClassLoader unpatched = new StockClassLoader();
        long first = Long.getLong("sql.seed", 0);
        long end = first + Long.getLong("sql.random");
        int edges = 0;
        int copies = 0;
        int hazards = 0;
        for (long seed = first; seed < end; seed += PER_JOB) {
            List<Query> queries =
                    LongStream.range(seed, Math.min(end, seed + PER_JOB))
                            .mapToObj(RandomQueries::withSeed)
                            .toList();
            SqlJob job = new SqlJob(queries, new Configuration());
            SqlJob.Results stock = job.runOn(unpatched, false);
            SqlJob.Results withoutCopies = job.runOn(unpatched, true);
            SqlJob.Results auto = job.run();
            for (Query query : queries) {
                assertThat(auto.of(query))
                        .as("%s: %s", query, job.verdictsOn(query))
                        .isEqualTo(stock.of(query));
                edges += job.verdictsOn(query).size();
                copies += job.copiesOf(query).size();
                hazards += withoutCopies.of(query).equals(stock.of(query)) ? 0 : 1;
            }
        }
        System.out.printf(
                "%d of %d edges copy; %d queries differ without copies%n", copies, edges, hazards);
        assertThat(copies).isLessThan(edges);
    }
}
