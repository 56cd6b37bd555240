import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.reuse.it.auto.generated.Model.Item;
import org.apache.flink.reuse.it.auto.generated.Model.Part;
import org.apache.flink.util.Collector;

import java.util.function.Supplier;

/** Private access, concatenation and lambdas, which each release compiles in its own way. */
public class Java8 {
    public static class ReadsByConcatenation implements MapFunction<Item, String> {
        public String map(Item item) {
            Supplier<String> text = () -> "item " + item + describe(item.left);
            return text.get();
        }

        private String describe(Part part) {
            return " with " + part.count;
        }
    }

    public static class ChangesInConcatenation implements MapFunction<Item, String> {
        public String map(Item item) {
            Object counter =
                    new Object() {
                        @Override
                        public String toString() {
                            return "count " + item.left.count++;
                        }
                    };
            return "the " + counter;
        }
    }

    public static class KeepsInAPrivateFieldOfItsNest implements MapFunction<Item, String> {
        private transient Item last;

        public String map(Item item) {
            String text = "after " + last;
            new Object() {
                private void keep() {
                    last = item;
                }
            }.keep();
            return text;
        }
    }

    public static class GivesFromAConstructorReference implements FlatMapFunction<Long, Item> {
        public void flatMap(Long id, Collector<Item> out) {
            Supplier<Part> parts = Part::new;
            out.collect(new Item(parts.get(), new Part()));
        }
    }

    public static class HoldsInAResource implements FlatMapFunction<Long, Item> {
        public void flatMap(Long id, Collector<Item> out) throws Exception {
            Item item = new Item(new Part(), new Part());
            try (AutoCloseable again = () -> out.collect(item)) {
                out.collect(item);
            }
        }
    }
}
