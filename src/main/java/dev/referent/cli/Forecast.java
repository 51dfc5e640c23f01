package dev.referent.cli;

import dev.referent.base.Progress;
import dev.referent.model.Compute;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;

/** About how long the parts of a study will take, from their arithmetic and the speed that the device has just now. */
final class Forecast {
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

    void tellTotal(Progress progress) {
        if (total() >= 1) {
            progress.note("This takes about " + rough(total()) + ".");
        }
    }

    void print(PrintWriter out) {
        out.println("The study takes about " + rough(total()) + ". If it is stopped, the same command goes on.");
        seconds.forEach((part, time) -> out.printf("  %-18s %s%n", part, rough(time)));
        out.flush();
    }

    private double total() {
        return seconds.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static String rough(double time) {
        return time < 90 || time >= 3570 ? Terminal.duration(time) : Math.round(time / 60) + " min";
    }
}
