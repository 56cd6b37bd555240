package org.apache.flink.reuse.analysis;

import java.io.Serializable;

/**
 * The code to analyse: a lambda that calls users' functions the way their host would. It is never
 * run. What it captures counts as living from one call to the next.
 *
 * <p>The static methods state what the host does. Their meaning is in {@code script.summaries}.
 */
@FunctionalInterface
@SuppressWarnings("DoNotCallSuggester")
public interface Script extends Serializable {
    /** Stands for any number of calls, each with a record of the first or the second input. */
    void run(Object first, Object second) throws Exception;

    /** Stands for any collector or context, through which records can be emitted. */
    interface Emitter {}

    /** Emits a record to the main output. */
    static void emit(Object record) {
        throw notToBeRun();
    }

    /** Emits a record to some side output. */
    static void emitSide(Object record) {
        throw notToBeRun();
    }

    /** Returns an {@link Emitter}, as whatever type the caller needs. */
    static Object emitter() {
        throw notToBeRun();
    }

    /** Returns any record that is emitted. */
    static Object emitted() {
        throw notToBeRun();
    }

    /** Returns an object of which nothing is known. */
    static Object unknown() {
        throw notToBeRun();
    }

    /** Holds on to an object from call to call. */
    static void keep(Object object) {
        throw notToBeRun();
    }

    /** Hands an object to code that may do anything with it, now or later. */
    static void escape(Object object) {
        throw notToBeRun();
    }

    /** Returns the object, which does not count as needed if the code only passes it on. */
    static Object ifUsed(Object object) {
        throw notToBeRun();
    }

    /** Runs a part that the host runs only while no record is on its way through it. */
    static void betweenRecords(Script part) {
        throw notToBeRun();
    }

    /** Runs a part that the host may also run when a consumer yields to the task's mailbox. */
    static void atAnyTime(Script part) {
        throw notToBeRun();
    }

    /** Stands for any calls of users' functions that the script does not spell out. */
    static void callUnread(Object functions) {
        throw notToBeRun();
    }

    static UnsupportedOperationException notToBeRun() {
        return new UnsupportedOperationException("A script is analysed, never run");
    }
}
