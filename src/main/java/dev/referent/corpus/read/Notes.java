package dev.referent.corpus.read;

import dev.referent.base.Texts;
import dev.referent.corpus.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the user should know about how a file was read. Each note is listed once, however often it applies. */
final class Notes {
    private static final int MOST = 50;

    private record Tally(@Nullable Place first, long times) {}

    private final Map<String, Tally> tallies = new LinkedHashMap<>();
    private @Nullable Place place;

    void moveTo(Place newPlace) {
        place = newPlace;
    }

    /** A note on the whole file, without its full stop. */
    void add(String note) {
        tallies.putIfAbsent(note, new Tally(null, 1));
    }

    /** A note on the current record, listed with a count and its first place. */
    void count(String note) {
        if (tallies.size() < MOST || tallies.containsKey(note)) {
            tallies.merge(note, new Tally(place, 1), (old, one) -> new Tally(old.first(), old.times() + 1));
        }
    }

    List<String> list() {
        List<String> notes = new ArrayList<>();
        tallies.forEach((note, tally) -> {
            Place first = tally.first();
            String times = tally.times() == 1 ? "" : Texts.count(tally.times(), "time") + ", first at ";
            notes.add(Texts.printable(note + (first == null ? "" : " (" + times + first.withinSource() + ")") + "."));
        });
        return notes;
    }
}
