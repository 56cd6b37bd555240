package org.apache.flink.reuse.bench.report;

import org.apache.flink.reuse.bench.Variant;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns results into the files and lines that people read. */
public final class Reports {
    public static final String JSON = "results.json";

    private static final String MISSING = "-";

    private Reports() {}

    public static void write(Results results, Path folder) throws IOException {
        Files.createDirectories(folder);
        // Replaced in one step, so that an interrupted run leaves something to resume.
        Path partial = folder.resolve(JSON + ".partial");
        Results.JSON.writeValue(partial.toFile(), results);
        Files.move(partial, folder.resolve(JSON), StandardCopyOption.ATOMIC_MOVE);
        Files.writeString(folder.resolve("results.txt"), text(results));
        Files.writeString(folder.resolve("results.md"), render(results, Table::markdown));
        Files.writeString(folder.resolve("results.svg"), Chart.draw(results.comparisons()));
    }

    public static String text(Results results) {
        return render(results, Table::text);
    }

    public static String progress(Measurement fork) {
        Comparison alone = new Comparison(List.of(fork));
        return format(
                "  %-17s %14s ns %9s B  (warm-up %.1f s)",
                fork.variant().label(),
                time(alone, fork.variant()),
                number(alone.median(fork.variant(), Slice::bytes)),
                fork.warmUpSeconds());
    }

    private static String render(Results results, Function<Table, String> style) {
        List<Comparison> all = results.comparisons();
        List<Comparison> shuffles = all.stream().filter(Comparison::shuffles).toList();
        Stream<Table> tables =
                Stream.of(
                        byVariant(
                                "Nanoseconds per record and their spread (* = not steady when the warm-up ended)",
                                all,
                                Reports::time),
                        speedUps(all),
                        medians("CPU nanoseconds per record, all tasks", all, Slice::cpuNanos),
                        medians("Bytes allocated per record, all tasks", all, Slice::bytes),
                        medians(
                                "Bytes allocated per record, receiving task",
                                shuffles,
                                Slice::receiverBytes));
        List<String> disagreements = results.disagreements();
        Stream<String> notes =
                Stream.concat(
                        results.measurements().stream().map(Measurement::platform).distinct(),
                        disagreements.isEmpty()
                                ? Stream.of("No checksums differ.")
                                : disagreements.stream());
        return Stream.concat(
                        tables.filter(table -> !table.rows().isEmpty()).map(style),
                        notes.map(note -> note + "\n"))
                .collect(Collectors.joining("\n"));
    }

    private record Column(String name, Function<Comparison, Optional<String>> cell) {
        static Column ratio(String name, Function<Comparison, Optional<Estimate>> ratio) {
            return new Column(
                    name,
                    ratio.andThen(
                            value ->
                                    value.map(
                                            times ->
                                                    format(
                                                            "%.2fx +-%.0f%%",
                                                            times.median(),
                                                            100 * times.uncertainty()))));
        }

        static Column overStock(String name, Variant mode) {
            return ratio(name + " / stock", row -> row.speedUpOverStock(mode));
        }
    }

    private static Table speedUps(List<Comparison> rows) {
        return table(
                "Speed-up and its 95% interval (stock = the setting that corresponds to the mode)",
                rows,
                List.of(
                        Column.overStock("AUTO", Variant.AUTO),
                        Column.overStock("COPY", Variant.COPY_PER_OPERATOR),
                        Column.overStock("DEFAULT", Variant.DEFAULT),
                        Column.overStock("FULL", Variant.FULL_REUSE),
                        Column.ratio(
                                "AUTO / DEFAULT",
                                row -> row.speedUp(Variant.AUTO, Variant.DEFAULT)),
                        Column.ratio(
                                "AUTO / COPY",
                                row -> row.speedUp(Variant.AUTO, Variant.COPY_PER_OPERATOR)),
                        Column.ratio(
                                "FULL / DEFAULT",
                                row -> row.speedUp(Variant.FULL_REUSE, Variant.DEFAULT)),
                        Column.ratio(
                                "audit / COPY",
                                row -> row.speedUp(Variant.AUDIT, Variant.COPY_PER_OPERATOR))));
    }

    private static Table medians(
            String title, List<Comparison> rows, ToDoubleFunction<Slice> figure) {
        return byVariant(title, rows, (row, variant) -> number(row.median(variant, figure)));
    }

    private static Table byVariant(
            String title, List<Comparison> rows, BiFunction<Comparison, Variant, String> cell) {
        return table(
                title,
                rows,
                Stream.of(Variant.values())
                        .map(
                                variant ->
                                        new Column(
                                                variant.label(),
                                                row ->
                                                        row.has(variant)
                                                                ? Optional.of(
                                                                        cell.apply(row, variant))
                                                                : Optional.empty()))
                        .toList());
    }

    /** Leaves out the columns that have no figure. */
    private static Table table(String title, List<Comparison> rows, List<Column> candidates) {
        List<Column> columns = new ArrayList<>();
        columns.add(new Column("workload", row -> Optional.of(row.workload())));
        candidates.stream()
                .filter(column -> rows.stream().map(column.cell()).anyMatch(Optional::isPresent))
                .forEach(columns::add);
        List<List<String>> cells =
                rows.stream()
                        .map(
                                row ->
                                        columns.stream()
                                                .map(
                                                        column ->
                                                                column.cell()
                                                                        .apply(row)
                                                                        .orElse(MISSING))
                                                .toList())
                        .toList();
        return new Table(
                title,
                columns.stream().map(Column::name).toList(),
                columns.size() > 1 ? cells : List.of());
    }

    private static String time(Comparison row, Variant variant) {
        return format(
                "%s +-%.0f%%%s",
                number(row.median(variant, Slice::nanos)),
                100 * row.estimate(variant, Slice::nanos).spread(),
                row.isSteady(variant) ? "" : "*");
    }

    static String number(double value) {
        return format(value < 100 ? "%.1f" : "%.0f", value);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
