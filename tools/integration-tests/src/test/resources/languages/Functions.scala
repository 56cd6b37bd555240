import org.apache.flink.api.common.functions.{FlatMapFunction, MapFunction}
import org.apache.flink.reuse.it.auto.generated.Model.{Item, Part}
import org.apache.flink.util.Collector

import scala.collection.mutable

case class Seen(item: Item)

object Memory {
  var last: Item = _
}

trait Remembering {
  var last: Item = _

  def remember(item: Item): String = {
    val text = s"after $last"
    last = item
    text
  }
}

class ReadsInAnInterpolation extends MapFunction[Item, String] {
  override def map(item: Item): String = s"item ${item.id} with ${item.left.count}"
}

class ReadsInAMatch extends MapFunction[Item, String] {
  override def map(item: Item): String = new Seen(item) match {
    case Seen(first) if first.id == 0 => "first"
    case Seen(other)                  => "later " + other.left.count
    case _                            => "none"
  }
}

class ChangesInAClosure extends MapFunction[Item, String] {
  override def map(item: Item): String = List(item).map(_.left).map { p => p.add(0); p.count }.mkString
}

class ChangesInAByNameArgument extends MapFunction[Item, String] {
  private def twice(action: => Unit): Unit = { action; action }

  override def map(item: Item): String = { twice(item.left.count += 1); item.toString }
}

class ChangesInALazyValue extends MapFunction[Item, String] {
  override def map(item: Item): String = {
    lazy val count = { item.left.count += 1; item.left.count }
    "count " + count
  }
}

class ChangesThroughAStructuralType extends MapFunction[Item, String] {
  override def map(item: Item): String = {
    val part: { def add(amount: Int): Unit } = item.left
    part.add(1)
    item.toString
  }
}

class KeepsInABuffer extends MapFunction[Item, String] {
  private val items = mutable.ArrayBuffer[Item]()

  override def map(item: Item): String = (items += item).head.toString
}

class KeepsInATrait extends MapFunction[Item, String] with Remembering {
  override def map(item: Item): String = remember(item)
}

class KeepsInAnObject extends MapFunction[Item, String] {
  override def map(item: Item): String = {
    val text = if (item.id == 0) "first" else "after " + Memory.last
    Memory.last = item
    text
  }
}

class GivesANewItem extends FlatMapFunction[java.lang.Long, Item] {
  override def flatMap(id: java.lang.Long, out: Collector[Item]): Unit =
    out.collect(new Item(new Part(id.intValue), new Part))
}

class HoldsInALazyValue extends FlatMapFunction[java.lang.Long, Item] {
  @transient private lazy val item = new Item(new Part, new Part)

  override def flatMap(id: java.lang.Long, out: Collector[Item]): Unit = out.collect(item)
}

class HoldsInALoop extends FlatMapFunction[java.lang.Long, Item] {
  override def flatMap(id: java.lang.Long, out: Collector[Item]): Unit = {
    val item = new Item(new Part, new Part)
    for (_ <- 1 to 2) out.collect(item)
  }
}
