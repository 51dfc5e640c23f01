package dev.referent.entityuse.substitution;

import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.corpus.Sentence;
import dev.referent.entityuse.Ensemble;
import dev.referent.metrics.EnsemblePrediction;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds a document's topic among a classifier's labels.
 *
 * @param renamed the label for a topic that the model calls something else
 * @param ignored whether the topics have nothing to do with the labels
 */
public record TopicLabels(Map<String, String> renamed, boolean ignored) {
    /** For each document, its label's number, or {@link EnsemblePrediction#OWN_CHOICE} if it has no topic. */
    int[] of(List<Sentence> documents, Ensemble classifier) {
        List<String> labels = classifier.spec().labels();
        return documents.stream()
                .mapToInt(document -> ignored || document.topic() == null
                        ? EnsemblePrediction.OWN_CHOICE
                        : find(document.topic(), labels, classifier.name()))
                .toArray();
    }

    private int find(String topic, List<String> labels, String model) {
        String name = renamed.getOrDefault(topic, topic);
        if (labels.contains(name)) {
            return labels.indexOf(name);
        }
        if (labels.contains(topic)) { // the new name is for another of the models
            return labels.indexOf(topic);
        }
        return IntStream.range(0, labels.size())
                .filter(label -> labels.get(label).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new UserException(Texts.printable(model + " has no label " + Texts.quoted(name)
                        + ", only " + Texts.shorten(String.join(", ", labels), 300) + ". Say which is each topic's, as"
                        + " in --topic '" + Texts.shorten(topic, 60) + "=" + labels.get(0)
                        + "', or pass --ignore-topics"
                        + " to compare with the model's own answers.")));
    }
}
