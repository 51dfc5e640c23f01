package dev.referent.stream.monitor;

import java.util.ArrayDeque;
import java.util.Deque;

/** The recent rate of a counter that moves in steps. Not thread-safe. */
final class Throughput {
    private static final long WINDOW_MILLIS = 10_000;

    private record Sample(long time, long count) {}

    private final Deque<Sample> samples = new ArrayDeque<>();

    /** Notes the count, and returns the rate per second. */
    double perSecond(long time, long count) {
        if (!samples.isEmpty() && count < samples.getLast().count()) {
            samples.clear(); // the encoders were rewound
        }
        samples.addLast(new Sample(time, count));
        while (samples.size() > 2 && time - samples.getFirst().time() > WINDOW_MILLIS) {
            samples.removeFirst();
        }
        Sample first = samples.getFirst();
        return time == first.time() ? 0 : 1000.0 * (count - first.count()) / (time - first.time());
    }
}
