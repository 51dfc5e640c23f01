package dev.referent.scoring.review;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.referent.metrics.Duplicate;
import dev.referent.metrics.Suspect;
import dev.referent.scoring.MarkedMention;
import dev.referent.scoring.Occurrence;
import dev.referent.scoring.layer.ScoredLayer;
import dev.referent.store.CorpusStore;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The labels that one layer's held-out assignments call into doubt. */
public record LabelReview(ScoredLayer layer, CorpusStore store) {

    /** A {@link Suspect} amid its sentence. */
    public record WrongLabel(
            @JsonUnwrapped MarkedMention marked, String suggested, String suggestedName, double margin) {}

    /** A {@link Duplicate} with its ids. */
    public record SameEntity(String a, String aName, String b, String bName, double rate, int confused, int mentions) {}

    /** The most suspect first. Each is read from disk as the stream reaches it. */
    public Stream<WrongLabel> suspects(Predicate<Occurrence> dismissed) {
        return Suspect.ranked(layer.evaluation()).stream().mapMulti((suspect, keep) -> {
            Occurrence occurrence = Occurrence.of(store, layer.labels(), suspect.mention());
            if (!dismissed.test(occurrence)) {
                String name = layer.catalogue()
                        .name(layer.labels().mention(suspect.mention()).entity());
                String suggested = id(suspect.suggested());
                MarkedMention marked = MarkedMention.of(occurrence.sentence(), occurrence.mention(), name);
                keep.accept(new WrongLabel(marked, suggested, layer.catalogue().name(suggested), suspect.margin()));
            }
        });
    }

    public Stream<WrongLabel> suspects() {
        return suspects(unused -> false);
    }

    /** The most confused pair first. */
    public Stream<SameEntity> duplicates() {
        return Duplicate.ranked(layer.labels(), layer.evaluation()).stream()
                .map(pair -> new SameEntity(
                        id(pair.a()),
                        layer.catalogue().name(id(pair.a())),
                        id(pair.b()),
                        layer.catalogue().name(id(pair.b())),
                        pair.rate(),
                        pair.confused(),
                        pair.mentions()));
    }

    private String id(int entity) {
        return layer.labels().entities().get(entity);
    }
}
