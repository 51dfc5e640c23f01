package dev.referent.corpus.formats;

import dev.referent.corpus.Line;
import dev.referent.corpus.Place;

/**
 * One record of a file, as it stands there.
 *
 * @param size the bytes of the whole, where it is so large that {@code bytes} holds only its start
 */
record Raw(Place place, byte[] bytes, long size) {
    static Raw of(String file, Line line) {
        return new Raw(Place.line(file, line.number()), line.bytes(), line.size());
    }
}
