package dev.referent.corpus.read;

import dev.referent.corpus.Entry;
import dev.referent.corpus.Limits;
import dev.referent.corpus.Place;
import java.util.Arrays;
import java.util.function.Consumer;

/** Reads one message of a stream: a JSON record in any format, bare or in a CloudEvents envelope. */
public final class MessageReader {
    private MessageReader() {}

    /**
     * Nothing is carried from one message to the next, so a replay gives the same.
     *
     * @param envelope what the message's headers say, in binary mode
     */
    public static CorpusReader.Result read(
            Place place, byte[] value, CloudEvent envelope, ReadOptions options, Consumer<Entry> sink) {
        Reading reading = new Reading(place.source(), options, sink);
        byte[] kept = value.length > Limits.DOCUMENT_BYTES ? Arrays.copyOf(value, Limits.STUB_BYTES) : value;
        new JsonRecords(reading).read(new RawRecord(place, kept, value.length), envelope);
        return reading.finish();
    }
}
