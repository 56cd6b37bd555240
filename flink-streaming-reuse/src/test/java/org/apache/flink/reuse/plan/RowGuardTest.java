package org.apache.flink.reuse.plan;

import org.apache.flink.reuse.catalogue.RowUse.Decoding;
import org.apache.flink.table.data.BoxedWrapperRowData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;

import org.junit.jupiter.api.Test;

import java.util.HashMap;
import java.util.List;
import java.util.TreeMap;

import static org.apache.flink.table.types.logical.VarCharType.STRING_TYPE;
import static org.assertj.core.api.Assertions.assertThat;

/** A guard that fails too often only costs time, which no comparison of results would show. */
class RowGuardTest {
    private static final StringData DECODED = StringData.fromString("a");

    private static RowGuard guard(Decoding decoding, LogicalType... columns) {
        return new RowGuard(List.of(columns), decoding);
    }

    private static RowData binary() {
        return new RowDataSerializer(STRING_TYPE).toBinaryRow(GenericRowData.of(DECODED));
    }

    private static RowData foreign() {
        return ProjectedRowData.from(new int[] {0}).replaceRow(GenericRowData.of(DECODED));
    }

    @Test
    void flinksOwnRowsPass() {
        assertThat(guard(Decoding.NONE, STRING_TYPE))
                .accepts(
                        GenericRowData.of(DECODED),
                        new BoxedWrapperRowData(1),
                        binary(),
                        new JoinedRowData(new GenericRowData(0), binary()))
                .rejects(
                        foreign(),
                        new BoxedWrapperRowData(1) {},
                        new JoinedRowData(new GenericRowData(0), foreign()),
                        new GenericRowData(2),
                        null);
    }

    @Test
    void nestedValuesAreTestedToo() {
        RowGuard guard =
                guard(
                        Decoding.NONE,
                        new ArrayType(RowType.of(STRING_TYPE)),
                        new MapType(new IntType(), STRING_TYPE));
        GenericArrayData own = new GenericArrayData(new Object[] {binary(), null});

        assertThat(guard)
                .accepts(
                        GenericRowData.of(own, new GenericMapData(new HashMap<>())),
                        new GenericRowData(2))
                .rejects(
                        GenericRowData.of(new GenericArrayData(new Object[] {foreign()}), null),
                        GenericRowData.of(own, new GenericMapData(new TreeMap<>())));
    }

    @Test
    void aConsumerThatDecodesGetsNoStringThatWouldShowIt() {
        RowData undecoded = GenericRowData.of(StringData.fromBytes(new byte[] {'a'}));
        RowData joined = new JoinedRowData(binary(), new GenericRowData(0));

        assertThat(guard(Decoding.NONE, STRING_TYPE)).accepts(undecoded);
        assertThat(guard(Decoding.LAST, STRING_TYPE))
                .accepts(GenericRowData.of(DECODED), binary(), joined)
                .rejects(undecoded);
        assertThat(guard(Decoding.PASSED_ON, STRING_TYPE))
                .accepts(GenericRowData.of(DECODED), binary())
                .rejects(undecoded, joined);
    }
}
