package org.apache.flink.reuse.it.auto.libraries;

import org.apache.flink.reuse.it.auto.libraries.Parts.Box;
import org.apache.flink.reuse.it.libraries.Records;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

import example.avro.State;
import example.avro.Stop;
import example.avro.Trip;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.InvalidMarkException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;

import static org.apache.flink.reuse.it.auto.libraries.Parts.ids;
import static org.apache.flink.reuse.it.auto.libraries.Parts.previous;

/** Jobs on Avro's records whose results change without copies. */
public final class AvroHazards {
    private AvroHazards() {}

    public static DataStream<String> listShowsItsClass(StreamExecutionEnvironment env) {
        return trips(env)
                .map(trip -> trip, Records.tripType())
                .map(trip -> trip.getStops().getClass().getName());
    }

    public static DataStream<String> listIsTested(StreamExecutionEnvironment env) {
        return trips(env).map(trip -> "array list " + (trip.getStops() instanceof ArrayList));
    }

    public static DataStream<String> listRefusesToRemove(StreamExecutionEnvironment env) {
        return trips(env)
                .map(
                        trip -> {
                            try {
                                return "removed " + trip.getStops().removeIf(stop -> true);
                            } catch (UnsupportedOperationException e) {
                                return "refused";
                            }
                        });
    }

    public static DataStream<String> immutableListBecomesMutable(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Trip trip = Records.trip(id);
                            trip.setStops(List.of());
                            return trip;
                        },
                        Records.tripType())
                .map(
                        trip -> {
                            try {
                                return "added " + trip.getStops().add(trip.getStart());
                            } catch (UnsupportedOperationException e) {
                                return "refused";
                            }
                        });
    }

    public static DataStream<String> timeIsTruncated(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Trip trip = Records.trip(id);
                            trip.getTimes().add(Instant.ofEpochSecond(id, 123_456_789));
                            return trip;
                        },
                        Records.tripType())
                .map(trip -> trip.getTimes().get(0).toString());
    }

    public static DataStream<String> builderBecomesUtf8(StreamExecutionEnvironment env) {
        StringBuilder name = new StringBuilder();
        return previous(
                ids(env).map(
                                id -> {
                                    Trip trip = Records.trip(id);
                                    trip.setDriver(name.append(id));
                                    return trip;
                                },
                                Records.tripType()));
    }

    public static DataStream<String> utf8IsRefilled(StreamExecutionEnvironment env) {
        Box<Utf8> name = new Box<>();
        return previous(
                ids(env).map(
                                id -> {
                                    name.value = name.value == null ? new Utf8() : name.value;
                                    GenericRecord route = Records.route(id);
                                    route.put("driver", name.value.set("driver " + id));
                                    return route;
                                },
                                Records.routeType()));
    }

    public static DataStream<String> utf8IsTrimmed(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Trip trip = Records.trip(id);
                            trip.setDriver(new Utf8("Adalbert").setByteLength(3));
                            return trip;
                        },
                        Records.tripType())
                .map(trip -> "bytes " + ((Utf8) trip.getDriver()).getBytes().length);
    }

    public static DataStream<String> bufferIsAView(StreamExecutionEnvironment env) {
        byte[] bytes = new byte[1];
        return previous(
                ids(env).map(
                                id -> {
                                    Trip trip = Records.trip(id);
                                    bytes[0]++;
                                    trip.setPhoto(ByteBuffer.wrap(bytes));
                                    return trip;
                                },
                                Records.tripType()));
    }

    public static DataStream<String> bufferLosesItsMark(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Trip trip = Records.trip(id);
                            trip.setPhoto(ByteBuffer.allocate(1).mark());
                            return trip;
                        },
                        Records.tripType())
                .map(
                        trip -> {
                            try {
                                return "back at " + trip.getPhoto().reset().position();
                            } catch (InvalidMarkException e) {
                                return "no mark";
                            }
                        });
    }

    public static DataStream<String> stopOccursTwice(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            Trip trip = Records.trip(id);
                            trip.setStart(trip.getStops().get(0));
                            return trip;
                        },
                        Records.tripType())
                .map(
                        trip -> {
                            trip.getStart().setMinutes(9);
                            return trip.getStops().get(0).toString();
                        });
    }

    public static DataStream<String> stringBecomesASymbol(StreamExecutionEnvironment env) {
        Schema schema =
                new Schema.Parser()
                        .parse(
                                "{\"type\":\"record\",\"name\":\"R\",\"fields\":[{\"name\":\"state\",\"type\":"
                                        + State.getClassSchema()
                                        + "}]}");
        return ids(env).map(
                        id -> {
                            GenericRecord record = new GenericData.Record(schema);
                            record.put("state", "OPEN");
                            return record;
                        },
                        new org.apache.flink.formats.avro.typeutils.GenericRecordAvroTypeInfo(
                                schema))
                .map(record -> "string " + (record.get("state") instanceof String));
    }

    public static DataStream<String> recordGetsTheEdgesSchema(StreamExecutionEnvironment env) {
        return ids(env).map(
                        id -> {
                            GenericRecord route = Records.route(id);
                            GenericRecord start =
                                    new GenericData.Record(
                                            new Schema.Parser()
                                                    .parse(
                                                            Records.STOP
                                                                    .toString()
                                                                    .replace("Stop", "Halt")));
                            start.put(0, "pier");
                            start.put(1, 1);
                            route.put("start", start);
                            return route;
                        },
                        Records.routeType())
                .map(route -> ((GenericRecord) route.get("start")).getSchema().getName());
    }

    public static DataStream<String> readerReusesItsRecord(StreamExecutionEnvironment env) {
        Box<Trip> reuse = new Box<>();
        return previous(
                ids(env).map(
                                id -> {
                                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                                    Trip.getEncoder().encode(Records.trip(id), bytes);
                                    reuse.value =
                                            Trip.getDecoder()
                                                    .decode(bytes.toByteArray(), reuse.value);
                                    return reuse.value;
                                },
                                Records.tripType()));
    }

    public static DataStream<String> decodedPartIsKept(StreamExecutionEnvironment env) {
        Box<Stop> last = new Box<>();
        return ids(env).map(
                        id -> {
                            Trip trip = Trip.fromByteBuffer(Records.trip(id).toByteBuffer());
                            trip.setId(last.value == null ? 0 : last.value.getMinutes());
                            last.value = (Stop) trip.get("start");
                            return trip;
                        },
                        Records.tripType())
                .map(
                        trip -> {
                            trip.getStart().setMinutes(9);
                            return "id " + trip.getId();
                        });
    }

    public static DataStream<String> listWordsItsComplaint(StreamExecutionEnvironment env) {
        return trips(env)
                .map(
                        trip -> {
                            try {
                                return "stop " + trip.getStops().get(9);
                            } catch (IndexOutOfBoundsException e) {
                                return e.getMessage();
                            }
                        });
    }

    public static DataStream<String> listIsReadPastItsEnd(StreamExecutionEnvironment env) {
        return trips(env)
                .map(
                        trip -> {
                            try {
                                return "time " + trip.getTimes().iterator().next();
                            } catch (NoSuchElementException e) {
                                return "none";
                            } catch (RuntimeException e) {
                                return "other";
                            }
                        });
    }

    public static DataStream<String> emptyListHasNoMaximum(StreamExecutionEnvironment env) {
        return trips(env)
                .map(
                        trip -> {
                            try {
                                return "last " + Collections.max(trip.getTimes());
                            } catch (RuntimeException e) {
                                return e.getClass().getName();
                            }
                        });
    }

    private static DataStream<Trip> trips(StreamExecutionEnvironment env) {
        return ids(env).map(Records::trip, Records.tripType());
    }
}
