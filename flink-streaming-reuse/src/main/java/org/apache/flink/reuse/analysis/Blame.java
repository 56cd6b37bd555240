package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.InsnList;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.JumpInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.VarInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Frame;

import javax.annotation.Nullable;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the lines to show a user for an emitted object. No verdict depends on it. */
final class Blame {
    /** A bridge method or a wrapper of Flink's may stand between a script and the function. */
    private static final int MAX_DEPTH = 4;

    private final Site emit;
    private final Collection<Node> emitted;
    private final Map<Node, Map<Node, Finding>> reachedFrom = new HashMap<>();

    /** {@code emitted} has all the objects of the records that {@code emit} emits. */
    Blame(Site emit, Collection<Node> emitted) {
        this.emit = emit;
        this.emitted = emitted;
    }

    /** Names the call of {@code collect} or the return, and what put the object into the record. */
    Finding emits(Node object, String action) {
        Finding finding = emit.finding(action);
        // A source's script may hand what a function returned to a helper that emits it.
        for (Site at = emit; at != null && finding.line() == 0; at = at.activation.caller) {
            Site returned = returnOf(at.activation, object, MAX_DEPTH);
            finding = returned == null ? finding : returned.finding(action);
        }
        return finding.seeAlso(
                "stored at",
                emitted.stream()
                        .map(holder -> holder.lastLinks.get(object))
                        .filter(link -> link != null && link.line() > 0)
                        .findFirst()
                        .orElse(null));
    }

    /**
     * An object that came with the function was kept by no line, so this names the emitting one.
     */
    @Nullable
    Finding keeps(Node object, @Nullable Finding kept) {
        return kept == Instances.GIVEN
                ? emits(object, "emits an object that is part of the function")
                : kept;
    }

    /** Why unknown code may hold the object; null if it cannot. */
    @Nullable
    Finding escapes(Node object) {
        return object.escaped == null || object.escaped.line() == 0
                ? object.escaped
                : object.escaped.seeAlso("emitted at", emits(object, ""));
    }

    /** Adds the next line that reads a variable which leads to the object. */
    @Nullable
    Finding usesLater(Node object, @Nullable Finding used) {
        for (Site site = emit; used != null && site != null; site = site.activation.caller) {
            Site use = site.isUsers() ? nextUse(site, object) : null;
            if (use == null && used.line() == 0 && site.instruction != null) {
                use = useByLaterCallee(site, object);
            }
            if (use != null) {
                return used.line() == 0
                        ? use.finding("uses it after it was emitted")
                        : used.seeAlso("used at", use.finding(""));
            }
        }
        return used;
    }

    /** Flink shows a record to the watermark generator after emitting it. */
    @Nullable
    private Site useByLaterCallee(Site call, Node object) {
        InsnList code = call.activation.target.code.instructions;
        return first(
                call.activation.callees.values().stream()
                        .filter(callee -> callee.caller.activation == call.activation)
                        .filter(
                                callee ->
                                        code.indexOf(callee.caller.instruction)
                                                > code.indexOf(call.instruction))
                        .map(callee -> firstUse(callee, object, MAX_DEPTH)));
    }

    /** The innermost, since a method may only hand the object to a helper or a lambda. */
    @Nullable
    private Site firstUse(Activation method, Node object, int depth) {
        if (depth < 0 || method.arguments.stream().noneMatch(each -> leadsTo(each, object))) {
            return null;
        }
        Site inner =
                first(
                        method.callees.values().stream()
                                .map(callee -> firstUse(callee, object, depth - 1)));
        return inner == null && isWritten(method)
                ? nextUse(new Site(method, method.target.code.instructions.getFirst()), object)
                : inner;
    }

    /** The order of callees is arbitrary, and a reason must repeat. */
    @Nullable
    private static Site first(Stream<Site> sites) {
        return sites.filter(Objects::nonNull)
                .min(Comparator.comparing(site -> site.finding("").toString()))
                .orElse(null);
    }

    @Nullable
    private Site nextUse(Site call, Node object) {
        InsnList code = call.activation.target.code.instructions;
        int start = code.indexOf(call.instruction);
        int loop = loopStart(code, start);
        for (int at = start + 1; at < code.size() + start - loop; at++) {
            int index = at < code.size() ? at : loop + at - code.size();
            AbstractInsnNode insn = code.get(index);
            Frame<Refs> frame = call.activation.frames[index];
            if (insn.getOpcode() == Opcodes.ALOAD
                    && frame != null
                    && leadsTo(frame.getLocal(((VarInsnNode) insn).var), object)) {
                return new Site(call.activation, insn);
            }
        }
        return null;
    }

    /** Where the outermost loop around an instruction starts; without a loop, the instruction. */
    private static int loopStart(InsnList code, int index) {
        int start = index;
        for (AbstractInsnNode insn = code.get(index); insn != null; insn = insn.getNext()) {
            if (insn instanceof JumpInsnNode) {
                start = Math.min(start, code.indexOf(((JumpInsnNode) insn).label));
            }
        }
        return start;
    }

    @Nullable
    private Site returnOf(Activation caller, Node object, int depth) {
        return first(
                caller.callees.values().stream()
                        .filter(callee -> depth > 0 && leadsTo(callee.result, object))
                        .map(
                                callee ->
                                        isWritten(callee)
                                                ? returnIn(callee, object)
                                                : returnOf(callee, object, depth - 1)));
    }

    private static boolean isWritten(Activation method) {
        return new Site(method, null).isWrittenByUser();
    }

    @Nullable
    private Site returnIn(Activation method, Node object) {
        InsnList code = method.target.code.instructions;
        for (int at = 0; at < code.size(); at++) {
            Frame<Refs> frame = method.frames[at];
            if (code.get(at).getOpcode() == Opcodes.ARETURN
                    && frame != null
                    && leadsTo(frame.getStack(frame.getStackSize() - 1), object)) {
                return new Site(method, code.get(at));
            }
        }
        return null;
    }

    private boolean leadsTo(Refs start, Node object) {
        if (object.kind == Node.Kind.OUTSIDE) {
            // Any field of an object that has escaped may refer to it.
            return !start.isEmpty();
        }
        for (Node node : start) {
            if (!reachedFrom.containsKey(node)) {
                reachedFrom.put(node, new HashMap<>());
                Heap.reach(Refs.of(node), Instances.GIVEN, reachedFrom.get(node));
            }
            if (reachedFrom.get(node).containsKey(object)) {
                return true;
            }
        }
        return false;
    }
}
