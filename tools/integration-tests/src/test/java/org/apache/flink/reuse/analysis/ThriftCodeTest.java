package org.apache.flink.reuse.analysis;

import io.jaegertracing.thriftjava.Log;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TProtocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.Set;

import static org.assertj.core.api.Assertions.assertThat;

class ThriftCodeTest {
    private static final Set<String> FIELDS = Set.of("name", "count");

    @Test
    void acceptsGeneratedCode() throws Exception {
        Class<?> scheme = Class.forName(Log.class.getName() + "$LogStandardScheme");

        assertThat(ThriftCode.movesFields(Log.class, scheme, Set.of("timestamp", "fields")))
                .isTrue();
        assertThat(ThriftCode.movesFields(Struct.class, Plain.class, FIELDS)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(classes = {Trims.class, Adds.class, Counts.class, Skips.class, Resets.class})
    void refusesAnEditedScheme(Class<?> scheme) {
        assertThat(ThriftCode.movesFields(Struct.class, scheme, FIELDS)).isFalse();
    }

    static class Struct {
        static int copies;

        String name;
        int count;
    }

    static class Plain {
        void read(TProtocol in, Struct struct) throws TException {
            struct.name = in.readString();
            struct.count = in.readI32();
        }

        void write(TProtocol out, Struct struct) throws TException {
            out.writeString(struct.name);
            out.writeI32(struct.count);
        }
    }

    static class Trims {
        void read(TProtocol in, Struct struct) throws TException {
            struct.name = in.readString();
            struct.count = in.readI32();
        }

        void write(TProtocol out, Struct struct) throws TException {
            out.writeString(struct.name.trim());
            out.writeI32(struct.count);
        }
    }

    static class Adds {
        void read(TProtocol in, Struct struct) throws TException {
            struct.name = in.readString();
            struct.count = in.readI32();
        }

        void write(TProtocol out, Struct struct) throws TException {
            out.writeString(struct.name);
            out.writeI32(struct.count + 1);
        }
    }

    static class Counts {
        void read(TProtocol in, Struct struct) throws TException {
            struct.name = in.readString();
            struct.count = in.readI32();
            Struct.copies = 1;
        }

        void write(TProtocol out, Struct struct) throws TException {
            out.writeString(struct.name);
            out.writeI32(struct.count);
        }
    }

    static class Skips {
        void read(TProtocol in, Struct struct) throws TException {
            struct.name = in.readString();
            struct.count = in.readI32();
        }

        void write(TProtocol out, Struct struct) throws TException {
            out.writeString(struct.name);
        }
    }

    static class Resets {
        void read(TProtocol in, Struct struct) throws TException {
            struct.name = in.readString();
            struct.count = 0;
        }

        void write(TProtocol out, Struct struct) throws TException {
            out.writeString(struct.name);
            out.writeI32(struct.count);
        }
    }
}
