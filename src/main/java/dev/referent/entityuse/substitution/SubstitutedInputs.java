package dev.referent.entityuse.substitution;

import dev.referent.base.Hashes;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.corpus.Sentence;
import dev.referent.metrics.EnsemblePrediction;
import dev.referent.model.TextTokenizer;
import dev.referent.model.Tokens;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The documents as one ensemble reads them, under each substitution. */
final class SubstitutedInputs {
    private record Document(Sentence original, List<SubstitutedText> rewrites, List<long[]> ids) {}

    private final TextTokenizer tokenizer;
    private final int room;
    private final long seed;
    private final List<Document> documents = new ArrayList<>();
    private int cut;

    SubstitutedInputs(List<Sentence> texts, SubstitutePool names, TextTokenizer tokenizer, int maxTokens, long seed) {
        this.tokenizer = tokenizer;
        this.seed = seed;
        room = tokenizer.room(maxTokens);
        MentionReplacer rewriter = new MentionReplacer(names, tokenizer, seed);
        for (Sentence text : texts) {
            int length = lengthRead(text.text());
            cut += length < Texts.length(text.text()) ? 1 : 0;
            List<SubstitutedText> rewrites = Arrays.stream(Substitution.values())
                    .map(s -> rewriter.rewrite(text, length, s))
                    .toList();
            documents.add(new Document(
                    text, rewrites, rewrites.stream().map(this::ids).toList()));
        }
    }

    /** How many documents are longer than the model reads. */
    int cut() {
        return cut;
    }

    /** A document without a topic is held to what the ensemble makes of its original. */
    EnsembleStatistics classify(LoadedEnsemble models, List<String> labels, int[] topics) {
        int[] targets = topics.clone();
        List<List<EnsemblePrediction>> predictions = new ArrayList<>();
        for (Substitution s : Substitution.values()) {
            List<EnsemblePrediction> answers = models.answer(
                    IntStream.range(0, targets.length)
                            .mapToObj(d -> EvaluationExample.label(
                                    s.among(documents.get(d).ids()), targets[d]))
                            .toList(),
                    task(s));
            Arrays.setAll(
                    targets,
                    d -> targets[d] == EnsemblePrediction.OWN_CHOICE
                            ? answers.get(d).best()
                            : targets[d]);
            predictions.add(answers);
        }
        return findings(documents, labels, predictions);
    }

    EnsembleStatistics fillMasks(LoadedEnsemble models, Consumer<String> notes) {
        long mask = tokenizer.ids(tokenizer.mask())[0];
        List<Document> usable = documents.stream()
                .filter(document -> document.ids().stream()
                        .allMatch(ids -> Arrays.stream(ids).anyMatch(id -> id != mask)))
                .toList();
        if (usable.isEmpty()) {
            throw new UserException("No document has a token outside its mentions, so there is nothing to mask.");
        }
        if (usable.size() < documents.size()) {
            notes.accept("left out " + Texts.count(documents.size() - usable.size(), "document")
                    + " of nothing but mentions.");
        }
        List<List<EnsemblePrediction>> predictions = Arrays.stream(Substitution.values())
                .map(s -> models.answer(
                        usable.stream()
                                .map(document -> cloze(document, s, mask))
                                .toList(),
                        task(s)))
                .toList();
        return findings(usable, List.of(), predictions);
    }

    private EvaluationExample cloze(Document document, Substitution s, long mask) {
        return EvaluationExample.cloze(
                s.among(document.ids()),
                mask,
                Hashes.seed(seed + "/" + document.original().text()));
    }

    /** The code points up to the end of the last word that the model starts to read. */
    private int lengthRead(String text) {
        Tokens tokens = tokenizer.read(text);
        return tokens.ids().length <= room
                ? Texts.length(text)
                : tokens.words().stream()
                        .filter(word -> word.first() < room)
                        .mapToInt(Tokens.Word::end)
                        .max()
                        .orElse(0);
    }

    private long[] ids(SubstitutedText rewrite) {
        return Arrays.stream(tokenizer.ids(rewrite.text())).limit(room).toArray();
    }

    private static String task(Substitution s) {
        return "Reading: " + s;
    }

    private static EnsembleStatistics findings(
            List<Document> used, List<String> labels, List<List<EnsemblePrediction>> predictions) {
        List<List<SubstitutedText>> rewrites = Arrays.stream(Substitution.values())
                .map(s -> used.stream()
                        .map(document -> s.among(document.rewrites()))
                        .toList())
                .toList();
        return new EnsembleStatistics(used.stream().map(Document::original).toList(), labels, rewrites, predictions);
    }
}
