package org.apache.flink.reuse.it.auto.generated;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.it.auto.generated.Model.Basket;
import org.apache.flink.reuse.it.auto.generated.Model.Item;
import org.apache.flink.reuse.it.auto.generated.Model.Part;
import org.apache.flink.reuse.it.auto.generated.Model.Twins;

import java.util.List;

/** The kinds of records that the generator knows. */
final class Kinds {
    private static final TypeInformation<Part> PART = Types.POJO(Part.class);

    private Kinds() {}

    /** The functions of one batch use one family, whose templates name no kind outside it. */
    static List<List<Kind>> families() {
        return List.of(
                List.of(part(), item()),
                List.of(part(), tuple(), twins()),
                List.of(part(), row(), numbers()),
                List.of(part(), list(), array()),
                List.of(numbers(), tally()),
                List.of(part(), list(), basket()),
                List.of(part(), item(), kryoItem()),
                List.of(part(), map(), tuple()));
    }

    static Kind part() {
        return new Kind("Part", "Model.Part")
                .emittedAs(PART)
                .serializable()
                .madeBy("new Model.Part(#int)")
                .changedBy("#this.count++", "#this.add(#int)");
    }

    private static Kind item() {
        return itemNamed("Item").emittedAs(Types.POJO(Item.class));
    }

    private static Kind kryoItem() {
        return itemNamed("KryoItem").emittedAs(Types.GENERIC(Item.class));
    }

    private static Kind itemNamed(String name) {
        return new Kind(name, "Model.Item")
                .serializable()
                .madeBy("new Model.Item(#Part, #Part)", "new Model.Special(#Part, #Part)")
                .holds("Part", "#this.left", "#this.getRight()")
                .changedBy(
                        "#this.id += #int",
                        "#this.memo += #int",
                        "#this.left = #Part",
                        "#this.setRight(#Part)",
                        "#this.touch()");
    }

    private static Kind tuple() {
        return new Kind("Tuple", "Tuple3<Integer, Model.Part, Model.Part>")
                .emittedAs(Types.TUPLE(Types.INT, PART, PART))
                .serializable()
                .madeBy("Tuple3.<Integer, Model.Part, Model.Part>of(#int, #Part, #Part)")
                .holds("Part", "#this.f1", "#this.f2", "#this.<Model.Part>getField(1)")
                .changedBy("#this.f0 = #int", "#this.f1 = #Part", "#this.setField(#Part, 2)");
    }

    private static Kind twins() {
        return new Kind("Twins", "Model.Twins")
                .emittedAs(Types.POJO(Twins.class))
                .serializable()
                .madeBy("new Model.Twins(#Part, #Part)")
                .holds("Part", "#this.first()", "#this.second()")
                .changedBy("#this.first().count++");
    }

    private static Kind row() {
        return new Kind("Row", "org.apache.flink.types.Row")
                .emittedAs(Types.ROW(Types.INT, PART, Types.PRIMITIVE_ARRAY(Types.INT)))
                .serializable()
                .madeBy("org.apache.flink.types.Row.of(#int, #Part, #Numbers)")
                .holds("Part", "((Model.Part) #this.getField(1))")
                .holds("Numbers", "#this.<int[]>getFieldAs(2)")
                .changedBy(
                        "#this.setField(0, #int)",
                        "#this.setField(1, #Part)",
                        "#this.setField(\"f2\", #Numbers)",
                        "#this.setKind(org.apache.flink.types.RowKind.DELETE)")
                .shownBy("Model.show(#this)");
    }

    private static Kind numbers() {
        return new Kind("Numbers", "int[]")
                .emittedAs(Types.PRIMITIVE_ARRAY(Types.INT))
                .serializable()
                .madeBy("(new int[] {#int, #int})")
                .changedBy("#this[0]++", "Arrays.fill(#this, #int)", "Arrays.sort(#this)")
                .shownBy("Arrays.toString(#this)");
    }

    /** It has no subclasses, so a keyed reduce of it is analysed. */
    private static Kind tally() {
        TypeInformation<?> numbers = Types.PRIMITIVE_ARRAY(Types.INT);
        return new Kind("Tally", "Tuple2<int[], int[]>")
                .emittedAs(Types.TUPLE(numbers, numbers))
                .serializable()
                .madeBy("Tuple2.<int[], int[]>of(#Numbers, #Numbers)")
                .holds("Numbers", "#this.f0", "#this.f1")
                .holds("Tally", "#this.copy()", "#this.swap()")
                .changedBy("#this.f0 = #Numbers", "#this.setFields(#Numbers, #Numbers)")
                .shownBy("#this.toString()");
    }

    private static Kind array() {
        return new Kind("Array", "Model.Part[]")
                .emittedAs(Types.OBJECT_ARRAY(PART))
                .serializable()
                .madeBy("(new Model.Part[] {#Part, #Part})", "#List.toArray(new Model.Part[0])")
                .holds("Part", "#this[0]", "Arrays.stream(#this).reduce((p, q) -> q).get()")
                .holds("Array", "#this.clone()")
                .holds("List", "new ArrayList<Model.Part>(Arrays.asList(#this))")
                .changedBy("#this[0] = #Part", "System.arraycopy(#Array, 0, #this, 0, 1)")
                .shownBy("Arrays.toString(#this)");
    }

    private static Kind list() {
        return new Kind("List", "List<Model.Part>")
                .emittedAs(Types.LIST(PART))
                .serializable()
                .madeBy(
                        "new ArrayList<Model.Part>(List.of(#Part, #Part))",
                        "new LinkedList<Model.Part>(List.of(#Part))",
                        "Arrays.<Model.Part>asList(#Part, #Part)",
                        "Collections.<Model.Part>singletonList(#Part)")
                .holds("Part", "#this.get(0)", "#this.iterator().next()")
                .holds("List", "new ArrayList<Model.Part>(#this)")
                .changedBy(
                        "#this.add(#Part)",
                        "#this.set(0, #Part)",
                        "Collections.reverse(#this)",
                        "#this.forEach(p -> p.count++)",
                        "#this.sort(Comparator.comparingInt(p -> p.count))");
    }

    private static Kind map() {
        return new Kind("Map", "Map<String, Model.Part>")
                .emittedAs(Types.MAP(Types.STRING, PART))
                .serializable()
                .madeBy(
                        "new HashMap<String, Model.Part>(Map.of(\"a\", #Part, \"b\", #Part))",
                        "new TreeMap<String, Model.Part>(Map.of(\"a\", #Part))")
                .holds("Part", "#this.get(\"a\")", "#this.getOrDefault(\"b\", #Part)")
                .changedBy(
                        "#this.put(\"b\", #Part)",
                        "#this.remove(\"b\")",
                        "#this.values().forEach(p -> p.count++)",
                        "#this.merge(\"a\", #Part, (p, q) -> q)");
    }

    private static Kind basket() {
        return new Kind("Basket", "Model.Basket")
                .emittedAs(Types.POJO(Basket.class))
                .serializable()
                .madeBy("new Model.Basket(#Part, #List)")
                .holds("Part", "#this.top", "#this.parts.get(0)")
                .holds("List", "#this.parts")
                .changedBy("#this.top = #Part", "#this.parts = #List", "#this.parts.add(#Part)");
    }
}
