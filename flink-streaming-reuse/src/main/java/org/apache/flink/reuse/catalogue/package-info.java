/**
 * What each of Flink's operators does with the records it takes and emits, read from Flink's
 * source.
 *
 * <p>{@link org.apache.flink.reuse.catalogue.DataStreamEntries} and {@link
 * org.apache.flink.reuse.catalogue.TableEntries} are the catalogue itself; {@link
 * org.apache.flink.reuse.catalogue.OperatorCatalogue} applies it to one operator of a job. Classes
 * are matched by exact name, because a subclass may do anything and because CEP and the Table
 * runtime need not be on the class path.
 */
package org.apache.flink.reuse.catalogue;
