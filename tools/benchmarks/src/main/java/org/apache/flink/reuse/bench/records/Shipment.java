package org.apache.flink.reuse.bench.records;

/**
 * A bean with private, boxed, enum and null fields and non-ASCII text. It shows whether gains carry
 * over to other shapes, so do not tune on it.
 */
public class Shipment {
    /** How far a shipment has come. */
    public enum Stage {
        ANNOUNCED,
        SORTED,
        IN_TRANSIT
    }

    private Long number;
    private String depot;
    private Stage stage;
    private float kilograms;
    private short parcels;
    private Integer insuredValue;
    private String remark;
    private Address sender;
    private Address recipient;

    public Long getNumber() {
        return number;
    }

    public void setNumber(Long number) {
        this.number = number;
    }

    public String getDepot() {
        return depot;
    }

    public void setDepot(String depot) {
        this.depot = depot;
    }

    public Stage getStage() {
        return stage;
    }

    public void setStage(Stage stage) {
        this.stage = stage;
    }

    public float getKilograms() {
        return kilograms;
    }

    public void setKilograms(float kilograms) {
        this.kilograms = kilograms;
    }

    public short getParcels() {
        return parcels;
    }

    public void setParcels(short parcels) {
        this.parcels = parcels;
    }

    public Integer getInsuredValue() {
        return insuredValue;
    }

    public void setInsuredValue(Integer insuredValue) {
        this.insuredValue = insuredValue;
    }

    public String getRemark() {
        return remark;
    }

    public void setRemark(String remark) {
        this.remark = remark;
    }

    public Address getSender() {
        return sender;
    }

    public void setSender(Address sender) {
        this.sender = sender;
    }

    public Address getRecipient() {
        return recipient;
    }

    public void setRecipient(Address recipient) {
        this.recipient = recipient;
    }
}
