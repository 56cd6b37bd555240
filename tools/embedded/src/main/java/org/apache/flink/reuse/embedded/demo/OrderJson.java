package org.apache.flink.reuse.embedded.demo;

import org.apache.flink.connector.datagen.source.GeneratorFunction;

/** Makes up the n-th order, ten milliseconds after the one before. */
final class OrderJson implements GeneratorFunction<Long, String> {
    private static final long serialVersionUID = 1L;

    private static final String[] COUNTRIES = {"DE", "FR", "GB", "US", "CA", "JP", "BR"};
    private static final String[] CURRENCIES = {"EUR", "EUR", "GBP", "USD", "USD", "USD", "USD"};

    @Override
    public String map(Long index) {
        long n = index;
        int random = (int) ((n * 0x9E3779B97F4A7C15L) >>> 33);
        int country = random % COUNTRIES.length;
        StringBuilder json = new StringBuilder(320);
        json.append("{\"id\":").append(n).append(",\"time\":").append(n * 10);
        json.append(",\"status\":\"").append(n % 50 == 49 ? "cancelled" : "paid");
        json.append("\",\"currency\":\"").append(CURRENCIES[country]);
        json.append("\",\"customer\":{\"id\":").append(random % 100_000);
        json.append(",\"country\":\"").append(COUNTRIES[country]);
        json.append("\",\"orderCount\":").append(random % 23).append("},\"items\":[");
        for (int item = 0; item <= random % 4; item++) {
            int product = (random >>> item) % 5_000;
            json.append(item == 0 ? "" : ",").append("{\"sku\":\"SKU-").append(product);
            json.append("\",\"quantity\":").append(1 + product % 3);
            json.append(",\"priceCents\":").append(199 + product * 3).append('}');
        }
        return json.append("]}").toString();
    }
}
