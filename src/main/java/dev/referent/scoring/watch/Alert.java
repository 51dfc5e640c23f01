package dev.referent.scoring.watch;

import org.jspecify.annotations.Nullable;

/**
 * An entity whose mentions have come to be taken for another.
 *
 * @param since the {@code time} of the first such record, or else when it reached Kafka
 * @param raisedAt in milliseconds since the epoch
 * @param recent the entity's assignments from that record on, when the alert was raised
 * @param earlier those before that record
 * @param p of Fisher's one-sided test on the two, or of that and the other entity's together
 * @param active false once the mistake has stopped
 */
public record Alert(
        String id,
        String entity,
        @Nullable String name,
        String takenFor,
        @Nullable String takenForName,
        String since,
        long raisedAt,
        Share recent,
        Share earlier,
        double p,
        boolean active,
        String text) {

    /** So many of so many assignments went to the other entity. */
    public record Share(int taken, int of) {}

    public Alert ended() {
        return new Alert(id, entity, name, takenFor, takenForName, since, raisedAt, recent, earlier, p, false, text);
    }
}
