package org.apache.flink.reuse.chain;

import org.apache.flink.streaming.runtime.io.RecordProcessorUtils;
import org.apache.flink.util.IOUtils;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Defines the per-record classes once more, for one edge. The JIT profiles each call site per
 * class, so a site that all edges share sees many targets and is not inlined. A site of one edge's
 * own sees one. The classes are collected with this loader.
 */
final class EdgeClassLoader extends ClassLoader {
    // Names, since the templates cannot be initialised outside such a loader.
    static final String OUTPUT = "org.apache.flink.reuse.chain.FusedEdge";
    static final String COPIER = "org.apache.flink.reuse.chain.EdgeCopier";

    private final EdgeShape shape;

    EdgeClassLoader(EdgeShape shape) {
        super(EdgeClassLoader.class.getClassLoader());
        this.shape = shape;
    }

    EdgeShape shape() {
        return shape;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        if (!name.startsWith(OUTPUT)
                && !name.equals(COPIER)
                && !name.equals(RecordProcessorUtils.class.getName())) {
            return super.loadClass(name, resolve);
        }
        Class<?> defined = findLoadedClass(name);
        return defined != null ? defined : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String file = "/" + name.replace('.', '/') + ".class";
        try (InputStream in = EdgeClassLoader.class.getResourceAsStream(file)) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            IOUtils.copyBytes(in, bytes, false);
            return defineClass(name, bytes.toByteArray(), 0, bytes.size());
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
