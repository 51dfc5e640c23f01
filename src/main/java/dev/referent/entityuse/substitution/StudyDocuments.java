package dev.referent.entityuse.substitution;

import dev.referent.base.UserException;
import dev.referent.corpus.Sentence;
import dev.referent.entityuse.Samples;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The documents of a study.
 *
 * @param evaluated those that the models read, and the substitutes come from
 * @param others further ones, which only add to the forms' frequencies and topics
 */
public record StudyDocuments(List<Sentence> evaluated, List<Sentence> others) {
    /**
     * Evaluates the models' test documents or, if the file has none of those, any that they have not seen. Where some of
     * these have a topic, the rest are left out.
     */
    public static StudyDocuments of(
            List<Sentence> documents,
            Collection<Sentence> seen,
            Collection<Sentence> test,
            int mostEvaluated,
            int mostOthers) {
        Set<String> seenKeys = keys(seen);
        Set<String> testKeys = keys(test);
        List<Sentence> unseen = documents.stream()
                .filter(document -> !seenKeys.contains(key(document)))
                .toList();
        if (unseen.isEmpty()) {
            throw new UserException("A model was trained or validated on every one of these documents. Pass the whole"
                    + " file that finetune got, or its test.jsonl.");
        }
        List<Sentence> tested = unseen.stream()
                .filter(document -> testKeys.contains(key(document)))
                .toList();
        List<Sentence> fit = tested.isEmpty() ? unseen : tested;
        List<Sentence> labelled =
                fit.stream().filter(document -> document.topic() != null).toList();
        List<Sentence> evaluated = Samples.of(labelled.isEmpty() ? fit : labelled, mostEvaluated);
        Set<Sentence> taken = new HashSet<>(evaluated);
        return new StudyDocuments(
                evaluated,
                Samples.of(
                        documents.stream()
                                .filter(document -> !taken.contains(document))
                                .toList(),
                        mostOthers));
    }

    public List<Sentence> all() {
        return Stream.concat(evaluated.stream(), others.stream()).toList();
    }

    private static Set<String> keys(Collection<Sentence> documents) {
        return documents.stream().map(StudyDocuments::key).collect(Collectors.toSet());
    }

    /** A document that was split into sentences and joined again may have other spaces. */
    private static String key(Sentence document) {
        return document.text().replaceAll("[\\h\\v]+", "");
    }
}
