package org.apache.flink.reuse.bench.fork;

import org.junit.jupiter.api.Test;

import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

class WarmUpTest {
    @Test
    void aRisingRateIsNotLevel() {
        assertThat(WarmUp.isLevel(List.of(10.0, 10.0))).isFalse();
        assertThat(WarmUp.isLevel(List.of(10.0, 10.0, 10.0, 12.0))).isFalse();
        assertThat(WarmUp.isLevel(List.of(1.0, 10.0, 7.0, 10.2))).isTrue();
    }
}
