package dev.referent.corpus.read;

import dev.referent.corpus.Line;
import dev.referent.corpus.Place;

/**
 * One record of a file, as it stands there.
 *
 * @param size the bytes of the whole, where it is so large that {@code bytes} holds only its start
 */
record RawRecord(Place place, byte[] bytes, long size) {
    static RawRecord of(String file, Line line) {
        return new RawRecord(Place.line(file, line.number()), line.bytes(), line.size());
    }
}
