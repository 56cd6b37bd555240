package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.bench.records.Reading;
import org.apache.flink.reuse.bench.records.Spectrum;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Shuffles of records without strings, where reuse at deserialization can save the most. */
final class ReadingJobs {
    private ReadingJobs() {}

    static void readings(DataStream<Long> ids) {
        calibrate(ids.map(Reading::new, Types.POJO(Reading.class)).name(Workload.MAKE_RECORDS))
                .addSink(new ReadingSink());
    }

    static void spectra(DataStream<Long> ids) {
        calibrate(ids.map(Spectrum::new, Types.POJO(Spectrum.class)).name(Workload.MAKE_RECORDS))
                .addSink(new SpectrumSink());
    }

    private static <T extends Reading> DataStream<T> calibrate(DataStream<T> readings) {
        return readings.keyBy(reading -> reading.sensor, Types.INT)
                .map(
                        reading -> {
                            reading.level *= 1.5;
                            reading.calibrated = true;
                            return reading;
                        },
                        readings.getType())
                .filter(reading -> reading.samples > 0);
    }

    private static final class ReadingSink extends ChecksumSink<Reading> {
        private static final long serialVersionUID = 1L;

        @Override
        public void invoke(Reading reading, Context context) {
            checksum.add(
                    reading.time * 31 + reading.errors + (long) (reading.level + reading.maximum));
        }
    }

    private static final class SpectrumSink extends ChecksumSink<Spectrum> {
        private static final long serialVersionUID = 1L;

        @Override
        public void invoke(Spectrum spectrum, Context context) {
            int bin = spectrum.sensor;
            long sampled =
                    (long) spectrum.amplitudes[bin] + spectrum.histogram[bin] + spectrum.raw[bin];
            checksum.add(spectrum.time * 31 + (long) spectrum.level + sampled);
        }
    }
}
