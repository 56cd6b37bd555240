package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.typeinfo.BasicTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.reuse.it.auto.Breach;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;

import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.util.Date;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

import static org.apache.flink.reuse.it.auto.Hazard.Kind.CONSUMER_CHANGES;
import static org.apache.flink.reuse.it.auto.Hazard.Kind.NORMALISATION;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;

/** Methods of the JDK that do more than their namesakes. */
@SuppressWarnings({"deprecation", "JavaUtilDate"})
public final class JdkCorners {
    private JdkCorners() {}

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> bulkForEachOfAConcurrentMap(StreamExecutionEnvironment env) {
        return reused(env)
                .map(
                        item -> {
                            ConcurrentHashMap<String, Item> map = new ConcurrentHashMap<>();
                            map.put("key", item);
                            map.forEach(Long.MAX_VALUE, (key, value) -> value.count++); // hazard
                            return item.toString();
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> entryAddedToAConcurrentMap(StreamExecutionEnvironment env) {
        return reused(env)
                .map(
                        item -> {
                            Map<String, Item> map = new ConcurrentHashMap<>();
                            map.entrySet().add(Map.entry("key", item));
                            map.get("key").count++; // hazard
                            return item.toString();
                        });
    }

    @Breach(CONSUMER_CHANGES)
    public static DataStream<String> temporalAccessorByFormat(StreamExecutionEnvironment env) {
        record Year(Item item) implements TemporalAccessor {
            @Override
            public boolean isSupported(TemporalField field) {
                return true;
            }

            @Override
            public long getLong(TemporalField field) {
                return ++item.count; // hazard
            }

            @Override
            public int hashCode() {
                return 0;
            }
        }
        return reused(env).map(item -> String.format("%tY", new Year(item)));
    }

    @Breach(NORMALISATION)
    public static DataStream<String> copySettlesTheFieldsOfADate(StreamExecutionEnvironment env) {
        return ids(env).flatMap(
                        (Long id, Collector<Tuple2<Boolean, Date>> out) -> {
                            Date date = new Date(101, 0, 31);
                            date.setMonth(1); // hazard
                            out.collect(Tuple2.of(false, date));
                            date.setDate(1);
                            out.collect(Tuple2.of(true, date));
                        },
                        Types.TUPLE(Types.BOOLEAN, BasicTypeInfo.DATE_TYPE_INFO))
                .map(pair -> pair.f0 ? "day " + pair.f1.getTime() / 86_400_000 : "skipped");
    }
}
