package dev.referent.entityuse.probe;

import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.entityuse.Samples;
import dev.referent.metrics.SpanScore;
import dev.referent.metrics.TagProbe;
import dev.referent.model.TextTokenizer;
import dev.referent.model.Tokenized;
import dev.referent.model.Tokens;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A corpus as one tokenizer sees it: a tag for each word, and the inputs that give each word a vector. */
final class TaggedWords {
    /** With fewer documents than this, sentences are held out one by one. */
    private static final int LEAST_DOCUMENTS = 10;

    private static final int HELD_OUT_ONE_IN = 5;

    private final List<Tokenized> inputs = new ArrayList<>();
    private final List<int[]> tags = new ArrayList<>();

    /** For each sentence: what is held out with it, and the number of its first word. */
    private final List<String> groups = new ArrayList<>();

    private final List<Integer> firstWords = new ArrayList<>();
    private int words;

    /** A causal model has seen a word only at its last token. */
    TaggedWords(List<Sentence> sentences, TextTokenizer tokenizer, boolean causal) {
        boolean byDocument =
                sentences.stream().map(Sentence::document).distinct().count() >= LEAST_DOCUMENTS;
        for (Sentence sentence : sentences) {
            Tokens text = tokenizer.read(sentence.text());
            if (!text.words().isEmpty()) {
                inputs.addAll(tokenizer.windows(text, causal ? Tokens.Word::last : Tokens.Word::first));
                tags.add(tags(text.words(), sentence.mentions()));
                groups.add(byDocument && sentence.document() != null ? sentence.document() : sentence.text());
                firstWords.add(words);
                words += text.words().size();
            }
        }
    }

    List<Tokenized> inputs() {
        return inputs;
    }

    int count() {
        return words;
    }

    boolean canBeSplit() {
        return Set.copyOf(groups).size() >= HELD_OUT_ONE_IN;
    }

    /** Trains a probe on four fifths of the corpus, and scores it on the rest. Every model gets the seed's split. */
    SpanScore probe(float[][] vectors, int seed) {
        List<String> order = Samples.shuffled(groups.stream().distinct().toList(), group -> seed + "/" + group);
        Set<String> heldOut = Set.copyOf(order.subList(0, order.size() / HELD_OUT_ONE_IN));
        List<Integer> training = sentences(heldOut, false);
        TagProbe probe = new TagProbe(
                training.stream().flatMap(s -> own(vectors, s).stream()).toArray(float[][]::new),
                training.stream().flatMapToInt(s -> Arrays.stream(tags.get(s))).toArray(),
                seed);
        List<Integer> test = sentences(heldOut, true);
        return SpanScore.of(
                test.stream().map(tags::get).toList(),
                test.stream()
                        .map(s -> own(vectors, s).stream()
                                .mapToInt(probe::predict)
                                .toArray())
                        .toList());
    }

    /** A mention takes every word that it touches. */
    static int[] tags(List<Tokens.Word> words, List<Mention> mentions) {
        int[] tags = new int[words.size()];
        int word = 0;
        for (Mention mention : Samples.outermost(mentions)) {
            while (word < tags.length && words.get(word).end() <= mention.start()) {
                word++;
            }
            for (int first = word; word < tags.length && words.get(word).start() < mention.end(); word++) {
                tags[word] = word == first ? SpanScore.BEGINS : SpanScore.INSIDE;
            }
        }
        return tags;
    }

    private List<Integer> sentences(Set<String> heldOut, boolean inside) {
        return IntStream.range(0, groups.size())
                .filter(s -> heldOut.contains(groups.get(s)) == inside)
                .boxed()
                .toList();
    }

    private List<float[]> own(float[][] vectors, int sentence) {
        return Arrays.asList(vectors)
                .subList(firstWords.get(sentence), firstWords.get(sentence) + tags.get(sentence).length);
    }
}
