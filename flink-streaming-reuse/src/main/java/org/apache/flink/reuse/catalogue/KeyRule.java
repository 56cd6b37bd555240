package org.apache.flink.reuse.catalogue;

import org.apache.flink.api.common.typeutils.TypeSerializer;

/**
 * A key may be a part of the record. Heap state, timers (also RocksDB's, in their cache) and the
 * backend's current key all refer to it, and functions can emit it.
 */
final class KeyRule {
    /** These copy the key out of the row, and SQL never changes it. */
    private static final String SQL_SELECTORS = "org.apache.flink.table.runtime.keyselector.";

    private KeyRule() {}

    static void apply(OperatorSite site, OperatorEffects effects) {
        TypeSerializer<?> key = site.config.getStateKeySerializer(site.classLoader);
        if (key == null || RecordTypes.isImmutable(key)) {
            return;
        }
        if (RecordTypes.isRowData(key) && hasOnlySqlSelectors(site)) {
            return;
        }
        effects.add(Effect.KEEPS_INPUT, "keeps its key, which is of a mutable type");
        effects.add(Effect.HOLDS_OUTPUT, "may emit its key, which is of a mutable type");
    }

    private static boolean hasOnlySqlSelectors(OperatorSite site) {
        for (int input = 0; input < site.inputs.size(); input++) {
            Object selector = site.config.getStatePartitioner(input, site.classLoader);
            if (selector != null && !selector.getClass().getName().startsWith(SQL_SELECTORS)) {
                return false;
            }
        }
        return true;
    }
}
