/**
 * Ordinary jobs, in the styles that users write. They were written without sight of AUTO's verdicts
 * and measure how many copies it drops, so never change one to suit the analysis.
 */
package org.apache.flink.reuse.it.auto.jobs;
