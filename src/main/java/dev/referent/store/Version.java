package dev.referent.store;

import java.util.Comparator;

/** Where a record lies in the input. For one id the highest version wins, so a replay never undoes a correction. */
public record Version(long timestamp, int partition, long offset) implements Comparable<Version> {
    private static final Comparator<Version> ORDER = Comparator.comparingLong(Version::timestamp)
            .thenComparingInt(Version::partition)
            .thenComparingLong(Version::offset);

    @Override
    public int compareTo(Version other) {
        return ORDER.compare(this, other);
    }
}
