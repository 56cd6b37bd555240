package org.apache.flink.reuse.it.contract;

import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.CommittingSinkWriter;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.SupportsCommitter;
import org.apache.flink.core.io.SimpleVersionedSerializer;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Changes and buffers items, and reports them when they are committed. */
final class CommittingSink implements Sink<Item>, SupportsCommitter<String> {
    private static final long serialVersionUID = 1L;

    private final String output;

    CommittingSink(String output) {
        this.output = output;
    }

    @Override
    @SuppressWarnings("deprecation") // The interface's only abstract method.
    public SinkWriter<Item> createWriter(InitContext context) {
        List<Item> buffer = new ArrayList<>();
        return new CommittingSinkWriter<Item, String>() {
            @Override
            public void write(Item item, Context context) {
                buffer.add(Run.keep(item.add(1)));
            }

            @Override
            public Collection<String> prepareCommit() {
                List<String> lines = buffer.stream().map(Item::toString).toList();
                buffer.clear();
                return lines;
            }

            @Override
            public void flush(boolean endOfInput) {}

            @Override
            public void close() {}
        };
    }

    @Override
    public Committer<String> createCommitter(CommitterInitContext context) {
        return new Committer<>() {
            @Override
            public void commit(Collection<CommitRequest<String>> requests) {
                requests.forEach(request -> Run.report(output, request.getCommittable(), 1));
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public SimpleVersionedSerializer<String> getCommittableSerializer() {
        return new SimpleVersionedSerializer<>() {
            @Override
            public int getVersion() {
                return 1;
            }

            @Override
            public byte[] serialize(String line) {
                return line.getBytes(UTF_8);
            }

            @Override
            public String deserialize(int version, byte[] bytes) {
                return new String(bytes, UTF_8);
            }
        };
    }
}
