package org.apache.flink.reuse.config;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.ObjectReuseMode;

/** A value of {@code pipeline.object-reuse}, and the one table of what it means in each API. */
public enum ReuseSetting {
    AUTO(ObjectReuseMode.AUTO, ObjectReuseMode.DEFAULT),
    DEFAULT(ObjectReuseMode.DEFAULT, ObjectReuseMode.DEFAULT),
    COPY_PER_OPERATOR(ObjectReuseMode.COPY_PER_OPERATOR, ObjectReuseMode.COPY_PER_OPERATOR),
    FULL_REUSE(ObjectReuseMode.FULL_REUSE, ObjectReuseMode.FULL_REUSE),
    TRUE(ObjectReuseMode.DEFAULT, ObjectReuseMode.FULL_REUSE),
    FALSE(ObjectReuseMode.COPY_PER_OPERATOR, ObjectReuseMode.DEFAULT);

    static final String CHOICES = "AUTO, DEFAULT, COPY_PER_OPERATOR, FULL_REUSE, true, false";

    private final ObjectReuseMode dataStreamMode;
    private final ObjectReuseMode dataSetMode;

    ReuseSetting(ObjectReuseMode dataStreamMode, ObjectReuseMode dataSetMode) {
        this.dataStreamMode = dataStreamMode;
        this.dataSetMode = dataSetMode;
    }

    /** The job's setting, on the client and on the cluster alike. */
    public static ReuseSetting of(ExecutionConfig config) {
        return ReuseOption.read(config.toConfiguration());
    }

    /**
     * Parses a value as people type it.
     *
     * @throws IllegalArgumentException naming the key, the value and the choices
     */
    public static ReuseSetting parse(String value) {
        return parse(ReuseOption.KEY, value);
    }

    static ReuseSetting parse(String key, String value) {
        String name = TypedText.word(value);
        for (ReuseSetting setting : values()) {
            if (setting.name().equals(name)) {
                return setting;
            }
        }
        throw TypedText.badValue(key, value, CHOICES);
    }

    public ObjectReuseMode modeFor(Api api) {
        return api == Api.DATA_STREAM ? dataStreamMode : dataSetMode;
    }

    /**
     * What {@code isObjectReuseEnabled()} must answer. Streaming code takes it as "copy your input
     * before you keep it", and DataSet's drivers as "use the reusing iterators".
     */
    public boolean flagFor(Api api) {
        ObjectReuseMode mode = modeFor(api);
        return mode == ObjectReuseMode.FULL_REUSE
                || (mode == ObjectReuseMode.DEFAULT && api == Api.DATA_STREAM);
    }

    /** Whether stock Flink cannot read this value. */
    boolean isWord() {
        return this != TRUE && this != FALSE;
    }
}
