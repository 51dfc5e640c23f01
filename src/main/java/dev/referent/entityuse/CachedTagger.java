package dev.referent.entityuse;

import dev.referent.base.Progress;
import dev.referent.corpus.Sentence;
import dev.referent.model.ModelSpec;
import dev.referent.model.Tagger;
import dev.referent.model.hub.ModelFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Gives texts silver mentions, and keeps them a hundred at a time. */
public record CachedTagger(ModelFiles tagger, StudyContext context) {
    private static final int TEXTS_PER_PIECE = 100;

    public CachedTagger {
        ModelSpec.ofTagger(tagger);
    }

    public List<Sentence> tag(List<Sentence> texts, String task) {
        List<Sentence> tagged = new ArrayList<>();
        try (LazyModel<Tagger> model =
                new LazyModel<>(() -> new Tagger(tagger, context.compute(), context.progress()), Tagger::close)) {
            for (List<Sentence> piece : pieces(texts)) {
                tagged.addAll(List.of(context.cache().get(inputs(piece), ResultCache.Kind.TAGGED, () -> {
                    Tagger loaded = model.get();
                    context.progress().update(task, tagged.size(), texts.size(), Progress.Unit.ITEMS);
                    return loaded.tag(piece).toArray(Sentence[]::new);
                })));
                if (model.isLoaded()) {
                    context.progress().update(task, tagged.size(), texts.size(), Progress.Unit.ITEMS);
                }
            }
        }
        return tagged;
    }

    /** The floating-point operations that are still to do. */
    public double operations(List<Sentence> texts) {
        List<Sentence> left = pieces(texts).stream()
                .filter(piece -> context.cache()
                        .find(inputs(piece), ResultCache.Kind.TAGGED)
                        .isEmpty())
                .flatMap(List::stream)
                .toList();
        return Samples.tokens(left, tagger, Integer.MAX_VALUE)
                * ModelSpec.of(tagger).operations();
    }

    private List<?> inputs(List<Sentence> piece) {
        return List.of(tagger.revision(), context.compute().precision(), piece);
    }

    private static List<List<Sentence>> pieces(List<Sentence> texts) {
        return IntStream.iterate(0, from -> from < texts.size(), from -> from + TEXTS_PER_PIECE)
                .mapToObj(from -> texts.subList(from, Math.min(texts.size(), from + TEXTS_PER_PIECE)))
                .toList();
    }
}
