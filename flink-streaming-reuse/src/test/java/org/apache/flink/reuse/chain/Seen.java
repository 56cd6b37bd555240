package org.apache.flink.reuse.chain;

import org.apache.flink.streaming.api.functions.sink.SinkFunction;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The very objects that functions in this JVM were handed, by the name of the place. */
final class Seen {
    private static final Map<String, List<Object>> PLACES = new ConcurrentHashMap<>();

    private Seen() {}

    static <T> T at(String place, T value) {
        PLACES.computeIfAbsent(place, name -> Collections.synchronizedList(new ArrayList<>()))
                .add(value);
        return value;
    }

    @SuppressWarnings("unchecked")
    static <T> List<T> at(String place) {
        return (List<T>) PLACES.getOrDefault(place, List.of());
    }

    @SuppressWarnings("deprecation")
    static <T> SinkFunction<T> sink(String place) {
        return new SinkFunction<>() {
            @Override
            public void invoke(T value, Context context) {
                at(place, value);
            }
        };
    }

    static void clear() {
        PLACES.clear();
    }
}
