/**
 * The modes in DataSet. The job graph carries the mode and the flag that picks each driver's
 * reusing or non-reusing path; the classes here add the chain copies, and keep Flink's own drivers
 * and functions within the mode's contract.
 */
package org.apache.flink.reuse.dataset;
