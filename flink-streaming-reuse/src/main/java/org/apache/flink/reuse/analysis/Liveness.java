package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.VarInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Analyzer;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.AnalyzerException;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.BasicValue;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Frame;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the running methods can still reach when a call returns or throws. This is the one place
 * where the order of events counts: an object that no live variable leads to is never used again.
 */
final class Liveness {
    private final Map<MethodNode, BitSet[]> liveLocals = new HashMap<>();

    /**
     * The objects that some caller may use after {@code callee}, each with the call in question.
     */
    Map<Node, Finding> usedAfter(Activation callee) {
        Map<Node, Finding> used = new HashMap<>();
        Set<Site> visited = new HashSet<>();
        Deque<Site> pending = new ArrayDeque<>(callee.callers);
        while (!pending.isEmpty()) {
            Site site = pending.remove();
            if (visited.add(site)) {
                Heap.reach(
                        liveAfter(site), site.finding("may use it again after emitting it"), used);
                pending.addAll(site.activation.callers);
            }
        }
        return used;
    }

    private Refs liveAfter(Site site) {
        Activation activation = site.activation;
        if (activation.target == null) {
            return activation.seen;
        }
        MethodNode code = activation.target.code;
        int index = code.instructions.indexOf(site.instruction);
        Frame<Refs> frame = activation.frames[index];
        Refs live = activation.underConstruction.getOrDefault(site.instruction, Refs.NONE);
        for (int i = 0; i < frame.getStackSize() - consumedOperands(site.instruction); i++) {
            live = live.plus(frame.getStack(i));
        }
        BitSet locals = liveLocals.computeIfAbsent(code, Liveness::liveLocals)[index];
        for (int local = locals.nextSetBit(0); local >= 0; local = locals.nextSetBit(local + 1)) {
            live = live.plus(frame.getLocal(local));
        }
        return live;
    }

    /** An invokedynamic may make several calls, so its operands stay live. */
    private static int consumedOperands(AbstractInsnNode insn) {
        if (!(insn instanceof MethodInsnNode)) {
            return 0;
        }
        int receiver = insn.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
        return receiver + Type.getArgumentTypes(((MethodInsnNode) insn).desc).length;
    }

    /** Per instruction, the local variables that may be read later, by a handler too. */
    private static BitSet[] liveLocals(MethodNode code) {
        int size = code.instructions.size();
        BitSet[] live = new BitSet[size];
        Arrays.setAll(live, i -> new BitSet());
        Set<Edge> edges = edgesOf(code);
        List<Edge> backwards = new ArrayList<>(edges);
        backwards.sort(Comparator.comparingInt(edge -> -edge.from));
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Edge edge : backwards) {
                BitSet needed = (BitSet) live[edge.to].clone();
                AbstractInsnNode next = code.instructions.get(edge.to);
                if (next.getOpcode() == Opcodes.ALOAD || next.getOpcode() == Opcodes.ASTORE) {
                    needed.set(((VarInsnNode) next).var, next.getOpcode() == Opcodes.ALOAD);
                }
                int before = live[edge.from].cardinality();
                live[edge.from].or(needed);
                changed |= live[edge.from].cardinality() != before;
            }
        }
        return live;
    }

    private static Set<Edge> edgesOf(MethodNode code) {
        Set<Edge> edges = new HashSet<>();
        Analyzer<BasicValue> analyzer =
                new Analyzer<BasicValue>(new BasicInterpreter()) {
                    @Override
                    protected void newControlFlowEdge(int from, int to) {
                        edges.add(new Edge(from, to));
                    }

                    @Override
                    protected boolean newControlFlowExceptionEdge(int from, int handler) {
                        edges.add(new Edge(from, handler));
                        return true;
                    }
                };
        try {
            analyzer.analyze("java/lang/Object", code);
        } catch (AnalyzerException e) {
            throw new Unprovable(code.name + ": " + e.getMessage());
        }
        return edges;
    }

    private static final class Edge {
        final int from;
        final int to;

        Edge(int from, int to) {
            this.from = from;
            this.to = to;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Edge && from == ((Edge) other).from && to == ((Edge) other).to;
        }

        @Override
        public int hashCode() {
            return from * 31 + to;
        }
    }
}
