package org.apache.flink.reuse.plan;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Lets the subtasks of a chain share one analysis, for as long as the job's class loader lives. */
final class VerdictCache {
    /** Jobs without a jar of their own all have the same loader, which never goes. */
    private static final int MAX_CHAINS_PER_LOADER = 1000;

    private static final Map<ClassLoader, Map<ByteBuffer, AtomicReference<Verdicts>>> CHAINS =
            new WeakHashMap<>();

    private VerdictCache() {}

    /** Subtasks that start together wait for the first one's analysis. */
    static Verdicts get(Chain chain, String modes, Supplier<Verdicts> analysis) {
        AtomicReference<Verdicts> entry = entry(chain.userClassLoader(), digest(chain, modes));
        synchronized (entry) {
            Verdicts verdicts = entry.get() != null ? entry.get() : analysis.get();
            if (verdicts.holdForAllSubtasks) {
                entry.set(verdicts);
            }
            return verdicts;
        }
    }

    private static synchronized AtomicReference<Verdicts> entry(
            ClassLoader loader, ByteBuffer digest) {
        Map<ByteBuffer, AtomicReference<Verdicts>> chains =
                CHAINS.computeIfAbsent(loader, key -> new HashMap<>());
        if (chains.size() >= MAX_CHAINS_PER_LOADER) {
            chains.clear();
        }
        return chains.computeIfAbsent(digest, key -> new AtomicReference<>());
    }

    /** The configurations hold the serialized functions, serializers and edges. */
    private static ByteBuffer digest(Chain chain, String modes) {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        digest.update(utf8(modes));
        for (ChainNode node : chain.nodes()) {
            node.ownEntries()
                    .forEach(
                            (key, value) -> {
                                byte[] bytes =
                                        value instanceof byte[] ? (byte[]) value : utf8(value);
                                digest.update(utf8(key + " " + bytes.length + " "));
                                digest.update(bytes);
                            });
        }
        return ByteBuffer.wrap(digest.digest());
    }

    private static byte[] utf8(Object value) {
        return value.toString().getBytes(StandardCharsets.UTF_8);
    }
}
