package dev.referent.app;

import dev.referent.model.Compute;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** About how long the parts of a study will take, from their arithmetic and the speed that the device has just now. */
public final class Forecast {
    /** Attention, norms, tokenizing and loading come on top of a model's products. */
    private static final double OVERHEAD = 1.25;

    /** Less work than this is over before the speed could be measured. */
    private static final double TRIFLE = 1e10;

    private final Compute compute;
    private final Map<String, Double> seconds = new LinkedHashMap<>();
    private double speed;

    Forecast(Compute compute) {
        this.compute = compute;
    }

    Forecast add(String part, double operations) {
        if (speed == 0 && operations > TRIFLE) {
            speed = compute.measureSpeed();
        }
        addSeconds(part, operations > TRIFLE ? OVERHEAD * operations / speed : 0);
        return this;
    }

    void addSeconds(String part, double time) {
        seconds.merge(part, time, Double::sum);
    }

    /** In the order in which the parts run. */
    public Map<String, Double> secondsByPart() {
        return Collections.unmodifiableMap(seconds);
    }

    public double totalSeconds() {
        return seconds.values().stream().mapToDouble(Double::doubleValue).sum();
    }
}
