package org.apache.flink.reuse.bench.report;

import org.apache.flink.reuse.bench.Variant;

import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** An SVG with a panel per workload and a bar per variant, as long as its records per second. */
final class Chart {
    private static final int COLUMNS = 4;
    private static final int PANEL_WIDTH = 235;
    private static final int PANEL_HEIGHT = 122;
    private static final int MARGIN = 16;
    private static final int HEADER_HEIGHT = 64;
    private static final int BAR_HEIGHT = 11;
    private static final int BAR_PITCH = 14;
    private static final int LONGEST_BAR = 165;

    /** Greys for stock, and colours that people with colour blindness can tell apart. */
    private static final Map<Variant, String> COLOURS =
            Map.of(
                    Variant.STOCK_FALSE,
                    "#bbbbbb",
                    Variant.STOCK_TRUE,
                    "#666666",
                    Variant.AUTO,
                    "#0072b2",
                    Variant.COPY_PER_OPERATOR,
                    "#e69f00",
                    Variant.DEFAULT,
                    "#009e73",
                    Variant.FULL_REUSE,
                    "#cc79a7",
                    Variant.AUDIT,
                    "#d55e00");

    private final XMLStreamWriter svg;

    private Chart(XMLStreamWriter svg) {
        this.svg = svg;
    }

    static String draw(List<Comparison> workloads) throws IOException {
        StringWriter text = new StringWriter();
        try {
            new Chart(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text))
                    .page(workloads);
        } catch (XMLStreamException e) {
            throw new IOException("Could not draw the chart", e);
        }
        return text + "\n";
    }

    private void page(List<Comparison> workloads) throws XMLStreamException {
        int width = 2 * MARGIN + COLUMNS * PANEL_WIDTH;
        int height =
                HEADER_HEIGHT + (workloads.size() + COLUMNS - 1) / COLUMNS * PANEL_HEIGHT + MARGIN;
        start(
                "svg",
                "xmlns",
                "http://www.w3.org/2000/svg",
                "width",
                width,
                "height",
                height,
                "viewBox",
                "0 0 " + width + " " + height,
                "font-family",
                "sans-serif",
                "font-size",
                11);
        rectangle(0, 0, width, height, "#ffffff");
        text(
                MARGIN,
                22,
                "bold",
                "Million records per second. Longer is faster; each panel has its own scale.");
        legend(workloads);
        for (int i = 0; i < workloads.size(); i++) {
            panel(
                    workloads.get(i),
                    MARGIN + i % COLUMNS * PANEL_WIDTH,
                    HEADER_HEIGHT + i / COLUMNS * PANEL_HEIGHT);
        }
        svg.writeEndElement();
        svg.close();
    }

    private void legend(List<Comparison> workloads) throws XMLStreamException {
        int x = MARGIN;
        for (Variant variant : Variant.values()) {
            if (workloads.stream().noneMatch(workload -> workload.has(variant))) {
                continue;
            }
            rectangle(x, 34, BAR_HEIGHT, BAR_HEIGHT, COLOURS.get(variant));
            text(x + 16, 44, "normal", variant.label());
            x += 40 + 8 * variant.label().length();
        }
    }

    private void panel(Comparison workload, int x, int top) throws XMLStreamException {
        text(x, top + 10, "bold", workload.workload());
        List<Variant> measured = Stream.of(Variant.values()).filter(workload::has).toList();
        double fastest =
                measured.stream()
                        .mapToDouble(variant -> workload.median(variant, Slice::nanos))
                        .min()
                        .orElseThrow();
        int y = top + 16;
        for (Variant variant : measured) {
            double nanos = workload.median(variant, Slice::nanos);
            int length = (int) Math.ceil(LONGEST_BAR * fastest / nanos);
            rectangle(x, y, length, BAR_HEIGHT, COLOURS.get(variant));
            text(
                    x + length + 4,
                    y + 10,
                    "normal",
                    String.format(Locale.ROOT, "%.3g", 1000 / nanos));
            y += BAR_PITCH;
        }
    }

    private void rectangle(int x, int y, int width, int height, String fill)
            throws XMLStreamException {
        start("rect", "x", x, "y", y, "width", width, "height", height, "fill", fill);
        end();
    }

    private void text(int x, int y, String weight, String text) throws XMLStreamException {
        start("text", "x", x, "y", y, "font-weight", weight);
        svg.writeCharacters(text);
        end();
    }

    private void start(String element, Object... namesAndValues) throws XMLStreamException {
        svg.writeStartElement(element);
        for (int i = 0; i < namesAndValues.length; i += 2) {
            svg.writeAttribute(namesAndValues[i].toString(), namesAndValues[i + 1].toString());
        }
    }

    private void end() throws XMLStreamException {
        svg.writeEndElement();
        svg.writeCharacters("\n");
    }
}
