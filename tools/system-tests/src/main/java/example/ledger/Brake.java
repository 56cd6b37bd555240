package example.ledger;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoCopyable;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** Stretches an asynchronous heap snapshot, so that many records pass while it reads the state. */
public final class Brake implements KryoSerializable, KryoCopyable<Brake> {
    public static final String NOTICE = "Slowing down asynchronous snapshots.";

    private static final AtomicBoolean NOTICED = new AtomicBoolean();
    private static final long NANOS = 500_000;

    @Override
    public void write(Kryo kryo, Output output) {
        if (Thread.currentThread().getName().startsWith("AsyncOperations")) {
            if (!NOTICED.getAndSet(true)) {
                System.out.println(NOTICE);
            }
            LockSupport.parkNanos(NANOS);
        }
    }

    @Override
    public void read(Kryo kryo, Input input) {}

    @Override
    public Brake copy(Kryo kryo) {
        return new Brake();
    }
}
