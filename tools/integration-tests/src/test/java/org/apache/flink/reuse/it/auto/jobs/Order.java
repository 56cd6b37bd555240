package org.apache.flink.reuse.it.auto.jobs;

import org.apache.flink.reuse.it.auto.jobs.OrderJobs.LineItem;
import org.apache.flink.reuse.it.auto.jobs.OrderJobs.Status;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A bean as an IDE generates it. */
public class Order implements Serializable {
    private static final long serialVersionUID = 1L;

    private String id;
    private String customer;
    private String currency;
    private long time;
    private Status status;
    private BigDecimal total;
    private List<LineItem> items = new ArrayList<>();

    public String getId() {
        return id;
    }

    public void setId(String id) {
        this.id = id;
    }

    public String getCustomer() {
        return customer;
    }

    public void setCustomer(String customer) {
        this.customer = customer;
    }

    public String getCurrency() {
        return currency;
    }

    public void setCurrency(String currency) {
        this.currency = currency;
    }

    public long getTime() {
        return time;
    }

    public void setTime(long time) {
        this.time = time;
    }

    public Status getStatus() {
        return status;
    }

    public void setStatus(Status status) {
        this.status = status;
    }

    public BigDecimal getTotal() {
        return total;
    }

    public void setTotal(BigDecimal total) {
        this.total = total;
    }

    public List<LineItem> getItems() {
        return items;
    }

    public void setItems(List<LineItem> items) {
        this.items = items;
    }

    @Override
    public boolean equals(Object o) {
        if (this == o) {
            return true;
        }
        if (o == null || getClass() != o.getClass()) {
            return false;
        }
        return Objects.equals(id, ((Order) o).id);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id);
    }

    @Override
    public String toString() {
        return "Order{id='"
                + id
                + "', status="
                + status
                + ", total="
                + total
                + ", items="
                + items
                + '}';
    }
}
