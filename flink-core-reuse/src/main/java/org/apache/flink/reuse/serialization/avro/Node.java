package org.apache.flink.reuse.serialization.avro;

import org.apache.avro.io.Decoder;

import javax.annotation.Nullable;

import java.io.IOException;

/** One place in an Avro record. What it returns is valid until its next read. */
interface Node {

    @Nullable
    Object read(Decoder in) throws IOException;
}
