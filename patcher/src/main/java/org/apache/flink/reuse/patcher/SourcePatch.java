package org.apache.flink.reuse.patcher;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Patch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The change to one upstream file: a line that says why, then a unified diff.
 *
 * <p>A hunk is placed by its text alone, which must occur exactly once. Line numbers drift between
 * Flink's patch releases, and a nearest match could put a hook into the wrong method.
 */
record SourcePatch(String sourcePath, String reason, List<String> diff) {

    static SourcePatch parse(String sourcePath, List<String> lines) {
        if (lines.size() < 4 || lines.get(0).isBlank() || !lines.get(1).startsWith("--- ")) {
            throw new PatchException(
                    sourcePath + ".patch must be one line that says why, then a unified diff.");
        }
        return new SourcePatch(sourcePath, lines.get(0), lines.subList(1, lines.size()));
    }

    /** The patch with the least context that places every hunk. */
    static SourcePatch between(
            String sourcePath, String reason, List<String> pristine, List<String> edited) {
        Patch<String> changes = DiffUtils.diff(pristine, edited);
        for (int context = 1; ; context++) {
            List<String> diff =
                    UnifiedDiffUtils.generateUnifiedDiff(
                            "a/" + sourcePath, "b/" + sourcePath, pristine, changes, context);
            SourcePatch patch = new SourcePatch(sourcePath, reason, diff);
            if (patch.hunks().stream().noneMatch(hunk -> isAmbiguous(hunk, pristine))) {
                return patch;
            }
        }
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(reason));
        lines.addAll(diff);
        return lines;
    }

    List<String> applyTo(List<String> pristine) {
        List<String> patched = new ArrayList<>();
        List<AbstractDelta<String>> hunks = hunks();
        int copiedUpTo = 0;
        for (int i = 0; i < hunks.size(); i++) {
            AbstractDelta<String> hunk = hunks.get(i);
            int start = Collections.indexOfSubList(pristine, hunk.getSource().getLines());
            if (start < copiedUpTo) {
                throw failure(i, hunk, "Flink's file does not have its lines");
            }
            if (isAmbiguous(hunk, pristine)) {
                throw failure(i, hunk, "Flink's file has its lines more than once");
            }
            patched.addAll(pristine.subList(copiedUpTo, start));
            patched.addAll(hunk.getTarget().getLines());
            copiedUpTo = start + hunk.getSource().size();
        }
        patched.addAll(pristine.subList(copiedUpTo, pristine.size()));
        return patched;
    }

    private List<AbstractDelta<String>> hunks() {
        return UnifiedDiffUtils.parseUnifiedDiff(diff).getDeltas();
    }

    private static boolean isAmbiguous(AbstractDelta<String> hunk, List<String> pristine) {
        List<String> expected = hunk.getSource().getLines();
        return Collections.indexOfSubList(pristine, expected)
                != Collections.lastIndexOfSubList(pristine, expected);
    }

    private PatchException failure(int index, AbstractDelta<String> hunk, String cause) {
        return new PatchException(
                "%s.patch: hunk %d (line %d) does not apply: %s."
                        .formatted(
                                sourcePath, index + 1, hunk.getSource().getPosition() + 1, cause));
    }
}
