package org.apache.flink.reuse.it.auto.hazards;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.cep.CEP;
import org.apache.flink.cep.PatternSelectFunction;
import org.apache.flink.cep.pattern.Pattern;
import org.apache.flink.reuse.it.auto.hazards.CallBacks.Printed;
import org.apache.flink.reuse.it.auto.hazards.ChangedContainers.Basket;
import org.apache.flink.reuse.it.auto.hazards.Frames.Item;
import org.apache.flink.reuse.it.auto.hazards.Frames.Pair;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.async.AsyncFunction;

import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

import static org.apache.flink.reuse.it.auto.hazards.Frames.changed;
import static org.apache.flink.reuse.it.auto.hazards.Frames.fresh;
import static org.apache.flink.reuse.it.auto.hazards.Frames.ids;
import static org.apache.flink.reuse.it.auto.hazards.Frames.keyedInChain;
import static org.apache.flink.reuse.it.auto.hazards.Frames.previous;
import static org.apache.flink.reuse.it.auto.hazards.Frames.repeated;
import static org.apache.flink.reuse.it.auto.hazards.Frames.reused;
import static org.apache.flink.reuse.it.auto.hazards.Frames.shown;
import static org.apache.flink.reuse.it.auto.hazards.Frames.timed;

/**
 * The hazards' frames around harmless functions. AUTO drops every copy in these, which shows that
 * it keeps a hazard's copy because of the hazard, and not because of its frame.
 */
public final class HarmlessTwins {
    private HarmlessTwins() {}

    public static DataStream<String> reusedAndShown(StreamExecutionEnvironment env) {
        return shown(reused(env));
    }

    public static DataStream<String> freshAndChanged(StreamExecutionEnvironment env) {
        return changed(fresh(env));
    }

    public static DataStream<String> freshAndKept(StreamExecutionEnvironment env) {
        return previous(fresh(env));
    }

    public static DataStream<String> actionThatReads(StreamExecutionEnvironment env) {
        return HiddenWrites.afterEach(env, item -> new Item(item.id).touch());
    }

    public static DataStream<String> templateThatReads(StreamExecutionEnvironment env) {
        return reused(env).map(new HiddenTargets.Template());
    }

    public static DataStream<String> delegateThatReads(StreamExecutionEnvironment env) {
        return reused(env).map(new HiddenTargets.Delegating());
    }

    public static DataStream<String> keepsACopy(StreamExecutionEnvironment env) {
        return HiddenKeeps.keeping(env, item -> new Item(item.id));
    }

    public static DataStream<String> emittedOnce(StreamExecutionEnvironment env) {
        return changed(SharedOutputs.emitting(env, (id, out) -> out.collect(new Item(id))));
    }

    public static DataStream<String> noCallBack(StreamExecutionEnvironment env) {
        return CallBacks.calls(
                repeated(env, new Printed(), Types.POJO(Printed.class)), value -> {});
    }

    public static DataStream<String> bytesRead(StreamExecutionEnvironment env) {
        return ChangedContainers.bytes(env, bytes -> Arrays.sort(bytes.clone()));
    }

    public static DataStream<String> wordsRead(StreamExecutionEnvironment env) {
        return ChangedContainers.words(env, words -> String.join(" ", words));
    }

    public static DataStream<String> listRead(StreamExecutionEnvironment env) {
        return ChangedContainers.list(env, list -> Collections.sort(new ArrayList<>(list)));
    }

    public static DataStream<String> mapRead(StreamExecutionEnvironment env) {
        return ChangedContainers.map(env, map -> map.get("a"));
    }

    public static DataStream<String> kryoFieldRead(StreamExecutionEnvironment env) {
        return repeated(env, new Basket(), Types.POJO(Basket.class))
                .map(basket -> "size " + basket.parts.size());
    }

    public static DataStream<String> pairWithoutAlias(StreamExecutionEnvironment env) {
        return Aliases.leftChanged(ids(env).map(id -> new Pair()));
    }

    public static DataStream<String> aliasOnlyRead(StreamExecutionEnvironment env) {
        return Identities.twice(env).map(pair -> pair.left + " " + pair.right);
    }

    public static DataStream<String> constantOnlyRead(StreamExecutionEnvironment env) {
        return shown(Identities.constant(env));
    }

    public static DataStream<String> transientFieldUnset(StreamExecutionEnvironment env) {
        return ids(env).map(id -> new Normalisations.Cached()).map(cached -> "memo " + cached.memo);
    }

    public static DataStream<String> branchesThatRead(StreamExecutionEnvironment env) {
        DataStream<Item> items = reused(env);
        return shown(items).union(shown(items));
    }

    public static DataStream<String> lastBranchChanges(StreamExecutionEnvironment env) {
        DataStream<Item> items = fresh(env);
        return shown(items).union(changed(items));
    }

    public static DataStream<String> keyedAndShown(StreamExecutionEnvironment env) {
        return shown(keyedInChain(reused(env)));
    }

    public static DataStream<String> selectorThatReads(StreamExecutionEnvironment env) {
        return shown(reused(env).filter(item -> item.id > 0).keyBy(item -> item.id));
    }

    public static DataStream<String> builtInGenerator(StreamExecutionEnvironment env) {
        return Timestamps.watermarksAfterChange(timed(fresh(env)));
    }

    public static DataStream<String> reduceAndShown(StreamExecutionEnvironment env) {
        return shown(fresh(env).keyBy(item -> 0).reduce((a, b) -> new Item(a.id + b.id)));
    }

    public static DataStream<String> reducedTupleShownBesideUnknownCode(
            StreamExecutionEnvironment env) {
        return ids(env).map(id -> Tuple2.of(0, id), Types.TUPLE(Types.INT, Types.LONG))
                .keyBy(pair -> pair.f0, Types.INT)
                .reduce((a, b) -> Tuple2.of(0, a.f1 + b.f1))
                .map(sum -> new URI("sum", "" + sum.f1, null).toString());
    }

    public static DataStream<String> summedTupleShownBesideUnknownCode(
            StreamExecutionEnvironment env) {
        return ids(env).map(id -> Tuple2.of(0, id), Types.TUPLE(Types.INT, Types.LONG))
                .keyBy(pair -> pair.f0, Types.INT)
                .sum(1)
                .map(sum -> new URI("sum", "" + sum.f1, null).toString());
    }

    public static DataStream<String> newResultOfAPatternChanged(StreamExecutionEnvironment env) {
        PatternSelectFunction<Item, Item> select = match -> new Item(match.get("any").get(0).id);
        return changed(
                CEP.pattern(keyedInChain(timed(fresh(env))), Pattern.begin("any"))
                        .select(select, Types.POJO(Item.class)));
    }

    public static DataStream<String> asyncResultShown(StreamExecutionEnvironment env) {
        AsyncFunction<Item, Item> lookUp = (item, result) -> result.complete(List.of(item));
        return shown(
                AsyncDataStream.orderedWait(fresh(env), lookUp, 1, TimeUnit.MINUTES)
                        .returns(Types.POJO(Item.class)));
    }

    public static DataStream<String> windowAndShown(StreamExecutionEnvironment env) {
        return shown(Windows.byOneKey(env).countWindow(2).reduce((a, b) -> a));
    }
}
