import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.reuse.it.auto.generated.Model.Item;
import org.apache.flink.reuse.it.auto.generated.Model.Part;

/** Records, sealed types and switch expressions. */
public class Java17 {
    record Seen(Item item) {}

    record Counting(Part part) {
        @Override
        public int hashCode() {
            return part.count++;
        }
    }

    record Outer(Counting inner) {}

    public static class ReadsThroughARecord implements MapFunction<Item, String> {
        public String map(Item item) {
            Object seen = new Seen(item);
            return switch ((int) item.id) {
                case 0 -> seen.toString();
                default -> seen instanceof Seen s ? "id " + s.item().id : "none";
            };
        }
    }

    public static class ChangesInTheHashCodeOfAComponent implements MapFunction<Item, String> {
        public String map(Item item) {
            return "hash " + new Outer(new Counting(item.left)).hashCode();
        }
    }

    public static class KeepsInARecord implements MapFunction<Item, String> {
        private transient Seen last;

        public String map(Item item) {
            String text = "after " + last;
            last = new Seen(item);
            return text;
        }
    }
}
