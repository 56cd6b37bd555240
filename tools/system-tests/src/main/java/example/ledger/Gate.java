package example.ledger;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The file by which a test says how far the source may go, however slow the machine is. */
public final class Gate {
    private static final String FILE = "gate";

    final long limit;
    final boolean last;

    public Gate(long limit, boolean last) {
        this.limit = limit;
        this.last = last;
    }

    static Gate read(Path folder) throws IOException {
        String[] words = Files.readAllLines(folder.resolve(FILE)).get(0).split(" ", 2);
        return new Gate(Long.parseLong(words[0]), Boolean.parseBoolean(words[1]));
    }

    public void write(Path folder) throws IOException {
        Path draft = folder.resolve(FILE + ".new");
        Files.write(draft, (limit + " " + last).getBytes(StandardCharsets.UTF_8));
        Files.move(draft, folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
    }
}
