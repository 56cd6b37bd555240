package org.apache.flink.reuse.connectors.rig;

import org.apache.flink.util.NetUtils;

import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.utils.Time;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import scala.Option;

/** A Kafka broker on loopback. Pipelines write to two topics, with their id as the key. */
public final class Broker implements ExternalSystem, AutoCloseable {
    public static final String OUT = "out";
    public static final String OTHER = "other";

    private static final List<TopicPartition> OUTPUTS =
            List.of(
                    new TopicPartition(OUT, 0),
                    new TopicPartition(OTHER, 0),
                    new TopicPartition(OTHER, 1));

    private final KafkaRaftServer server;
    private final String address;
    private final KafkaConsumer<String, String> consumer;
    private final Map<String, List<String>> contents = new HashMap<>();

    /** Starts with a topic of one partition for each of the inputs. */
    public Broker(Path folder, Map<String, List<byte[]>> inputs) throws Exception {
        Files.writeString(
                folder.resolve("meta.properties"),
                "version=1\nnode.id=1\ncluster.id=" + Uuid.randomUuid());
        try (NetUtils.Port clients = NetUtils.getAvailablePort();
                NetUtils.Port controller = NetUtils.getAvailablePort()) {
            address = "127.0.0.1:" + clients.getPort();
            KafkaConfig config = config(folder, "127.0.0.1:" + controller.getPort());
            server = new KafkaRaftServer(config, Time.SYSTEM, Option.empty());
            server.startup();
        }
        Map<String, Object> client = Map.of("bootstrap.servers", address, "fetch.max.wait.ms", 10);
        List<NewTopic> topics = new ArrayList<>(List.of(topic(OUT, 1), topic(OTHER, 2)));
        inputs.keySet().forEach(name -> topics.add(topic(name, 1)));
        try (Admin admin = Admin.create(client)) {
            admin.createTopics(topics).all().get();
        }
        try (var producer =
                new KafkaProducer<>(client, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (String topic : inputs.keySet()) {
                for (byte[] message : inputs.get(topic)) {
                    producer.send(new ProducerRecord<>(topic, message)).get();
                }
            }
        }
        // Latin-1 keeps binary messages apart.
        StringDeserializer text = new StringDeserializer();
        text.configure(Map.of("deserializer.encoding", "ISO-8859-1"), false);
        consumer = new KafkaConsumer<>(client, text, text);
        consumer.assign(OUTPUTS);
        consumer.seekToBeginning(OUTPUTS);
    }

    private KafkaConfig config(Path folder, String controller) {
        Map<String, String> settings = new HashMap<>();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", "1");
        settings.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("controller.quorum.voters", "1@" + controller);
        settings.put("log.dirs", folder.toString());
        settings.put("log.cleaner.enable", "false");
        // The records' timestamps are from 1970.
        settings.put("log.retention.ms", "-1");
        settings.put("offsets.topic.num.partitions", "1");
        settings.put("offsets.topic.replication.factor", "1");
        settings.put("broker.heartbeat.interval.ms", "200");
        settings.put("broker.session.timeout.ms", "600000");
        settings.put("controlled.shutdown.enable", "false");
        return new KafkaConfig(settings);
    }

    private static NewTopic topic(String name, int partitions) {
        return new NewTopic(name, partitions, (short) 1);
    }

    @Override
    public String address() {
        return address;
    }

    @Override
    public Map<String, List<String>> contents() {
        Map<TopicPartition, Long> ends = consumer.endOffsets(OUTPUTS);
        while (OUTPUTS.stream().anyMatch(output -> consumer.position(output) < ends.get(output))) {
            for (ConsumerRecord<String, String> message : consumer.poll(Duration.ofMillis(100))) {
                contents.computeIfAbsent(message.key(), id -> new ArrayList<>())
                        .add(describe(message));
            }
        }
        return contents;
    }

    private static String describe(ConsumerRecord<String, String> message) {
        String line = message.topic() + "-" + message.partition() + " " + message.value();
        for (Header header : message.headers()) {
            line += " " + header.key() + "=" + new String(header.value(), StandardCharsets.UTF_8);
        }
        return line;
    }

    @Override
    public void close() {
        consumer.close();
        server.shutdown();
        server.awaitShutdown();
    }
}
