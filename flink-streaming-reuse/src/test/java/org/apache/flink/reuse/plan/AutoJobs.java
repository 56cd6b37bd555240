package org.apache.flink.reuse.plan;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.graph.StreamConfig;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Plans small jobs without running them. */
final class AutoJobs {
    private AutoJobs() {}

    /** A POJO with a nested one and a field that Kryo copies. */
    public static class Event {
        public long id;
        public String name;
        public Part part;
        public Part other;
        public List<String> tags;

        public Event() {}

        static Event of(long id) {
            Event event = new Event();
            event.id = id;
            event.name = "event " + id;
            event.part = new Part();
            event.tags = new ArrayList<>(List.of("a", "b"));
            return event;
        }

        public Part getPart() {
            return part;
        }

        @Override
        public String toString() {
            return id + name + tags;
        }
    }

    public static class Part {
        public int count;
    }

    /** Fresh events, from an operator named "make". */
    static DataStream<Event> events() {
        return numbers().map(Event::of).name("make");
    }

    /** One event that is emitted again and again. */
    static DataStream<Event> reusedEvent() {
        return numbers().map(new Reusing()).name("make");
    }

    static DataStream<Long> numbers() {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        return env.fromSequence(0, 9);
    }

    /** Ends with an operator named "change", which must own each event and its parts. */
    static DataStream<Event> changed(DataStream<Event> events) {
        return events.map(
                        event -> {
                            event.id++;
                            event.part.count++;
                            return event;
                        })
                .name("change");
    }

    static List<Chain> chains(DataStream<?> last) {
        return chains(last, AutoJobs.class.getClassLoader());
    }

    static List<Chain> chains(DataStream<?> last, ClassLoader loader) {
        last.sinkTo(new DiscardingSink<>());
        StreamExecutionEnvironment env = last.getExecutionEnvironment();
        List<Chain> chains = new ArrayList<>();
        for (JobVertex vertex :
                env.getStreamGraph()
                        .getJobGraph(loader, null)
                        .getVerticesSortedTopologicallyFromSources()) {
            StreamConfig config = new StreamConfig(vertex.getConfiguration());
            chains.add(
                    new Chain(
                            config,
                            config.getStreamOperatorFactory(loader),
                            config.getTransitiveChainedTaskConfigsWithSelf(loader),
                            loader,
                            env.getConfig(),
                            null));
        }
        return chains;
    }

    /** The plan of each chained edge, by the name of its consumer. */
    static Map<String, EdgePlan> plan(DataStream<?> last) {
        Map<String, EdgePlan> plans = new LinkedHashMap<>();
        for (Chain chain : chains(last)) {
            ChainPlan plan = ChainPlanner.plan(chain, chain.executionConfig().getObjectReuseMode());
            chain.edges().forEach(edge -> plans.put(edge.consumer().name(), plan.edge(edge)));
        }
        return plans;
    }

    private static final class Reusing extends RichMapFunction<Long, Event> {
        private static final long serialVersionUID = 1L;
        private transient Event reused;

        @Override
        public void open(OpenContext context) {
            reused = Event.of(0);
        }

        @Override
        public Event map(Long id) {
            reused.id = id;
            return reused;
        }
    }
}
