import org.apache.flink.api.common.functions.FlatMapFunction
import org.apache.flink.api.common.functions.MapFunction
import org.apache.flink.reuse.it.auto.generated.Model.Item
import org.apache.flink.reuse.it.auto.generated.Model.Part
import org.apache.flink.util.Collector

data class Seen(val item: Item)

class ReadsInATemplate : MapFunction<Item, String> {
    override fun map(item: Item) = "item ${item.id} with ${item.left?.count ?: 0}"
}

class ReadsThroughADataClass : MapFunction<Item, String> {
    override fun map(item: Item) = Seen(item).copy().let { (seen) -> seen.toString() }
}

class ChangesInAScopeFunction : MapFunction<Item, String> {
    override fun map(item: Item) = item.apply { left.count++ }.toString()
}

class ChangesInASequence : MapFunction<Item, String> {
    override fun map(item: Item) = sequenceOf(item).map { it.left.count++ }.joinToString()
}

class ChangesInACoroutine : MapFunction<Item, String> {
    override fun map(item: Item) = "count " + sequence { yield(0); yield(item.left.count++) }.last()
}

class ChangesThroughAPropertyReference : MapFunction<Item, String> {
    override fun map(item: Item): String {
        val count = item.left::count
        count.set(count.get() + 1)
        return item.toString()
    }
}

class KeepsInAList : MapFunction<Item, String> {
    private val items = mutableListOf<Item>()

    override fun map(item: Item): String {
        items += item
        return items.first().toString()
    }
}

class KeepsInACompanion : MapFunction<Item, String> {
    companion object {
        var last: Item? = null
    }

    override fun map(item: Item) = (if (item.id == 0L) "first" else "after $last").also { last = item }
}

class GivesANewItem : FlatMapFunction<Long, Item> {
    override fun flatMap(id: Long, out: Collector<Item>) = out.collect(Item(Part(id.toInt()), Part()))
}

class HoldsInALazyValue : FlatMapFunction<Long, Item> {
    private val item by lazy { Item(Part(), Part()) }

    override fun flatMap(id: Long, out: Collector<Item>) = out.collect(item)
}

class HoldsInALoop : FlatMapFunction<Long, Item> {
    override fun flatMap(id: Long, out: Collector<Item>) {
        val item = Item(Part(), Part())
        repeat(2) { out.collect(item) }
    }
}
