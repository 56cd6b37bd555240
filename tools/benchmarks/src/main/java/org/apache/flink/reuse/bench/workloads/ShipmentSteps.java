package org.apache.flink.reuse.bench.workloads;

import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.reuse.bench.records.Address;
import org.apache.flink.reuse.bench.records.Sample;
import org.apache.flink.reuse.bench.records.Shipment;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;

/** Beans that nothing is tuned on. */
final class ShipmentSteps implements Steps<Shipment> {

    @Override
    public SingleOutputStreamOperator<Shipment> makeRecords(DataStream<Long> ids) {
        return ids.map(ShipmentSteps::shipment, Types.POJO(Shipment.class));
    }

    @Override
    public DataStream<Shipment> firstTwo(DataStream<Shipment> records) {
        return records.map(
                        shipment -> {
                            shipment.setStage(Shipment.Stage.SORTED);
                            return shipment;
                        })
                .filter(shipment -> shipment.getParcels() > 0);
    }

    @Override
    public DataStream<Shipment> nextSix(DataStream<Shipment> records) {
        return records.map(
                        shipment -> {
                            shipment.setKilograms(
                                    shipment.getKilograms() + 0.25f * shipment.getParcels());
                            return shipment;
                        })
                .process(new Insure())
                .map(
                        shipment -> {
                            shipment.getRecipient()
                                    .setZone(
                                            shipment.getRecipient().getZone()
                                                    + shipment.getSender().getZone());
                            return shipment;
                        })
                .filter(shipment -> shipment.getKilograms() < 170)
                .map(
                        shipment -> {
                            shipment.setRemark(shipment.getParcels() > 40 ? "Übergröße" : null);
                            return shipment;
                        })
                .map(
                        shipment -> {
                            shipment.setStage(Shipment.Stage.IN_TRANSIT);
                            return shipment;
                        });
    }

    @Override
    public KeyedStream<Shipment, String> keyBy(DataStream<Shipment> records) {
        return records.keyBy(Shipment::getDepot, Types.STRING);
    }

    @Override
    public ChecksumSink<Shipment> sink() {
        return new Sink();
    }

    private static Shipment shipment(long id) {
        Shipment shipment = new Shipment();
        shipment.setNumber(id);
        shipment.setDepot(Sample.sku(id));
        shipment.setStage(Shipment.Stage.ANNOUNCED);
        shipment.setKilograms(Sample.cents(id) / 100f);
        shipment.setParcels((short) Sample.quantity(id));
        shipment.setSender(address(id));
        shipment.setRecipient(address(id >> 2));
        return shipment;
    }

    private static Address address(long id) {
        return switch ((int) id & 3) {
            case 0 -> address("Große Mühlenstraße 12", "Köln", 1);
            case 1 -> address("中央区日本橋二丁目", "東京都", 2);
            case 2 -> address("Οδός Ερμού 48", "Αθήνα", 3);
            default -> address("Avenida São João 300 📦", "São Paulo", 4);
        };
    }

    private static Address address(String street, String city, int zone) {
        Address address = new Address();
        address.setStreet(street);
        address.setCity(city);
        address.setZone(zone);
        return address;
    }

    private static final class Insure extends ProcessFunction<Shipment, Shipment> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(
                Shipment shipment,
                ProcessFunction<Shipment, Shipment>.Context context,
                Collector<Shipment> out) {
            if (shipment.getKilograms() > 80) {
                shipment.setInsuredValue(shipment.getParcels() * 100);
            }
            out.collect(shipment);
        }
    }

    private static final class Sink extends ChecksumSink<Shipment> {
        private static final long serialVersionUID = 1L;

        @Override
        public void invoke(Shipment shipment, Context context) {
            Address recipient = shipment.getRecipient();
            long digest =
                    shipment.getNumber() * 31
                            + (long) shipment.getKilograms()
                            + shipment.getStage().name().length();
            digest += shipment.getInsuredValue() == null ? 0 : shipment.getInsuredValue();
            checksum.add(
                    digest
                            + recipient.getZone()
                            + recipient.getCity().charAt(1)
                            + recipient.getStreet().length());
        }
    }
}
