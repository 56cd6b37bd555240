import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.reuse.it.auto.generated.Model.Item;
import org.apache.flink.reuse.it.auto.generated.Model.Part;

import java.util.ArrayList;
import java.util.List;

/** Pattern switches, record patterns and sequenced collections. */
public class Java21 {
    sealed interface Side {}

    record Left(Part part) implements Side {}

    record Neither() implements Side {}

    static Side sideOf(Item item) {
        return item.id > 0 ? new Left(item.left) : new Neither();
    }

    static int countUp(Part part) {
        return part.count++;
    }

    public static class ReadsInAPatternSwitch implements MapFunction<Item, String> {
        public String map(Item item) {
            return switch (sideOf(item)) {
                case Left(Part part) when part.count > 1 -> "many " + part;
                case Left left -> "few " + left.part();
                case Neither neither -> "none";
            };
        }
    }

    public static class ChangesInAGuard implements MapFunction<Item, String> {
        public String map(Item item) {
            return switch (sideOf(item)) {
                case Left(Part part) when countUp(part) > 1 -> "many";
                default -> "few";
            };
        }
    }

    public static class KeepsThroughAReversedView implements MapFunction<Item, String> {
        private final List<Item> items = new ArrayList<>();

        public String map(Item item) {
            items.reversed().addFirst(item);
            return "first " + items.getFirst();
        }
    }
}
