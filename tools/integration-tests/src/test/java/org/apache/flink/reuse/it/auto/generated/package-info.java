/**
 * Random functions in random chains, run under AUTO and with every copy. To add a type of record,
 * describe it as a {@link org.apache.flink.reuse.it.auto.generated.Kind} and list its family in
 * {@code Kinds}.
 */
package org.apache.flink.reuse.it.auto.generated;
