package dev.referent.corpus;

import java.util.Optional;

/** What a corpus may be called. A name is text: it never becomes part of a path. */
public final class CorpusNames {
    public static final String DEFAULT = "default";

    private CorpusNames() {}

    /** Why this is no name for a corpus, if it is none. */
    public static Optional<String> problem(String name) {
        if (name.isBlank()) {
            return Optional.of("the corpus name is empty");
        }
        if (name.length() > Limits.CORPUS_NAME_LENGTH) {
            return Optional.of("the corpus name is longer than " + Limits.CORPUS_NAME_LENGTH + " characters");
        }
        if (name.chars().anyMatch(Character::isISOControl)) {
            return Optional.of("the corpus name holds a control character");
        }
        if (name.equals(".") || name.equals("..")) {
            return Optional.of("a corpus named \"" + name + "\" could not be reached by URL");
        }
        return Optional.empty();
    }

    /** The corpus of a file whose records name none: {@code news.jsonl.gz} gives {@code news}. */
    public static String ofFile(String fileName) {
        String name = fileName.replaceFirst("(?i)(\\.[a-z0-9]{1,7})?(\\.gz)?$", "");
        return problem(name).isPresent() ? DEFAULT : name;
    }
}
