package org.apache.flink.reuse.bench.report;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table of figures with a name in the first column, as plain text or Markdown. */
record Table(String title, List<String> header, List<List<String>> rows) {
    String text() {
        return title
                + "\n\n"
                + lines(Stream.concat(Stream.of(header), rows.stream()), "", "  ", "");
    }

    String markdown() {
        List<String> rule =
                IntStream.range(0, header.size())
                        .mapToObj(
                                column -> "-".repeat(width(column) - 1) + (column == 0 ? "-" : ":"))
                        .toList();
        return "### "
                + title
                + "\n\n"
                + lines(Stream.concat(Stream.of(header, rule), rows.stream()), "| ", " | ", " |");
    }

    private String lines(Stream<List<String>> lines, String start, String separator, String end) {
        String format =
                IntStream.range(0, header.size())
                        .mapToObj(column -> (column == 0 ? "%-" : "%") + width(column) + "s")
                        .collect(Collectors.joining(separator, start, end + "\n"));
        return lines.map(cells -> format.formatted(cells.toArray())).collect(Collectors.joining());
    }

    private int width(int column) {
        return rows.stream()
                .mapToInt(row -> row.get(column).length())
                .reduce(header.get(column).length(), Math::max);
    }
}
