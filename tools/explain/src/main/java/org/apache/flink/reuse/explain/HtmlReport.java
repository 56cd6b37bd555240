package org.apache.flink.reuse.explain;

import org.apache.commons.io.IOUtils;

import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** One page that holds the JSON report, and a script that draws it. It loads nothing. */
final class HtmlReport {
    private HtmlReport() {}

    static String of(Explanation job) throws IOException {
        // Without a '<', no name can end the element that holds the data.
        String data = JsonReport.of(job).replace("<", "\\u003c");
        return resource("page.html")
                .replace("/*STYLE*/", resource("page.css"))
                .replace("/*SCRIPT*/", resource("layout.js") + resource("page.js"))
                .replace("/*DATA*/", data);
    }

    private static String resource(String name) throws IOException {
        return IOUtils.toString(HtmlReport.class.getResource(name), StandardCharsets.UTF_8);
    }
}
