package org.apache.flink.reuse.testing;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.util.InstantiationUtil;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Loads Flink's released classes beside the patched ones, so that a test can compare the two.
 *
 * <p>The serializer and view interfaces and the record types (tuples, rows, Either) are shared, so
 * a stock serializer is called like any other, on the same values.
 */
public final class StockFlink extends ClassLoader {

    private static final Pattern STOCK_JAR = Pattern.compile("/flink-core(-api)?-[0-9.]+\\.jar!");
    private static final Pattern SHARED =
            Pattern.compile(
                    "org\\.apache\\.flink\\.("
                            + "api\\.common\\.typeutils\\."
                            + "TypeSerializer(Snapshot|SchemaCompatibility)?"
                            + "|core\\.memory\\.Data(In|Out)putView"
                            + "|api\\.java\\.tuple\\..*"
                            + "|types\\.(Row|RowKind|RowUtils|Either)"
                            + ")(\\$.*)?");

    private static final StockFlink DEFAULT = new StockFlink(StockFlink.class.getClassLoader());

    /**
     * @param userCode finds Flink and the record classes
     */
    public StockFlink(ClassLoader userCode) {
        super(userCode);
    }

    /** The loader for record classes on the test class path. */
    public static StockFlink loader() {
        return DEFAULT;
    }

    /** Finds stock Flink's classes, and behind them those of another loader. */
    public ClassLoader with(ClassLoader userCode) {
        return new ClassLoader(this) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                return userCode.loadClass(name);
            }
        };
    }

    /**
     * The same serializer made of stock classes, by way of Java serialization. Record classes come
     * from the thread's context class loader.
     */
    public <T> TypeSerializer<T> twin(TypeSerializer<T> serializer) {
        try {
            return InstantiationUtil.clone(
                    serializer, with(Thread.currentThread().getContextClassLoader()));
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("Stock Flink cannot read " + serializer, e);
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        try {
            Optional<URL> stock = SHARED.matcher(name).matches() ? Optional.empty() : find(name);
            if (stock.isEmpty()) {
                return super.loadClass(name, resolve);
            }
            try (InputStream in = stock.get().openStream()) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<URL> find(String name) throws IOException {
        return Collections.list(getResources(name.replace('.', '/') + ".class")).stream()
                .filter(url -> STOCK_JAR.matcher(url.toString()).find())
                .findFirst();
    }
}
