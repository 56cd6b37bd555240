package org.apache.flink.reuse.bench.records;

/** The bean nested twice in a {@link Shipment}. */
public class Address {
    private String street;
    private String city;
    private int zone;

    public String getStreet() {
        return street;
    }

    public void setStreet(String street) {
        this.street = street;
    }

    public String getCity() {
        return city;
    }

    public void setCity(String city) {
        this.city = city;
    }

    public int getZone() {
        return zone;
    }

    public void setZone(int zone) {
        this.zone = zone;
    }
}
