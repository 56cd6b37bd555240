/**
 * Finds out from bytecode what code may do with the objects it is given. It knows nothing of
 * operators. Start at {@link org.apache.flink.reuse.analysis.Effects}, or at docs/analysis.md.
 */
package org.apache.flink.reuse.analysis;
