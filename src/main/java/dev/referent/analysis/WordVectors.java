package dev.referent.analysis;

import dev.referent.base.Progress;
import dev.referent.base.UserException;
import dev.referent.corpus.CorpusFile;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The static vectors of the words in a corpus's forms. */
public final class WordVectors {
    private static final Pattern TOKEN = Pattern.compile("[^\\s\\p{Z}]+");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");

    private final Map<String, float[]> vectors;
    private final int width;

    private WordVectors(Map<String, float[]> vectors, int width) {
        this.vectors = vectors;
        this.width = width;
    }

    /** Reads a {@code .vec} file, and keeps what the corpus's labelled mentions could need. */
    public static WordVectors read(Path file, CorpusFile corpus, Progress progress) {
        Set<String> forms = new HashSet<>();
        corpus.forEachLine(line -> line.sentence()
                .ifPresent(sentence -> sentence.mentions().stream()
                        .filter(mention -> mention.entity() != null)
                        .forEach(mention -> forms.add(sentence.form(mention)))));
        return read(file, forms, progress);
    }

    static WordVectors read(Path file, Set<String> forms, Progress progress) {
        Set<String> wanted = forms.stream()
                .flatMap(form -> Stream.concat(matches(TOKEN, form), matches(WORD, form)))
                .flatMap(WordVectors::spellings)
                .collect(Collectors.toSet());
        VecFile vec = new VecFile(file, wanted);
        Map<String, float[]> vectors = vec.read(progress);
        if (vectors.isEmpty() && !wanted.isEmpty()) {
            throw new UserException(file + " holds no word of any mention. Pass vectors of the corpus's language.");
        }
        return new WordVectors(vectors, vec.width());
    }

    boolean knows(String form) {
        return !known(form).isEmpty();
    }

    /** The mean over the form's known words, and zero without one. */
    float[] mean(String form) {
        List<float[]> words = known(form);
        float[] mean = new float[width];
        for (float[] word : words) {
            for (int c = 0; c < width; c++) {
                mean[c] += word[c] / words.size();
            }
        }
        return mean;
    }

    /** What stands between spaces counts whole where it is known ("U.S."), and else by its words ("Paris,"). */
    private List<float[]> known(String form) {
        return matches(TOKEN, form)
                .flatMap(token -> find(token).isPresent() ? Stream.of(token) : matches(WORD, token))
                .flatMap(word -> find(word).stream())
                .toList();
    }

    private Optional<float[]> find(String word) {
        return spellings(word).filter(vectors::containsKey).findFirst().map(vectors::get);
    }

    private static Stream<String> spellings(String word) {
        return Stream.of(word, word.toLowerCase(Locale.ROOT));
    }

    private static Stream<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group);
    }
}
