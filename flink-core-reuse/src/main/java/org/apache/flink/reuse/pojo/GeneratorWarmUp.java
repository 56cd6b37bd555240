package org.apache.flink.reuse.pojo;

import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Compiles a sample POJO while a TaskManager starts. Most of the first compilation in a JVM goes
 * into loading ASM and the JDK's method handle forms, which every later one shares.
 */
public final class GeneratorWarmUp {

    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private GeneratorWarmUp() {}

    /** Returns at once. Only the first call does anything. */
    public static void start() {
        if (STARTED.compareAndSet(false, true)) {
            Thread thread = new Thread(GeneratorWarmUp::run, "flink-reuse warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void run() {
        TypeInformation.of(Sample.class)
                .createSerializer(new SerializerConfigImpl())
                .copy(new Sample());
    }

    /** Has a field of each common kind. */
    public static final class Sample {
        public boolean flag;
        public int count;
        public long id;
        public float share;
        public double price;
        public String text = "";
    }
}
