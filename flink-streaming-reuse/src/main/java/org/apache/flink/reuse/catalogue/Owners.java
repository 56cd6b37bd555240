package org.apache.flink.reuse.catalogue;

/** Tells from a class's name whose code it is. */
final class Owners {
    private Owners() {}

    static boolean isFlinks(Class<?> type) {
        String name = type.getName();
        return name.startsWith("org.apache.flink.") && !name.startsWith("org.apache.flink.reuse.");
    }

    static boolean isConnector(Class<?> type) {
        String name = type.getName();
        return name.startsWith("org.apache.flink.connector.")
                || name.startsWith("org.apache.flink.connectors.")
                || name.startsWith("org.apache.flink.streaming.connectors.");
    }

    static String shortName(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }
}
