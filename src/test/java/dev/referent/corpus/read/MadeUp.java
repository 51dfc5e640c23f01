package dev.referent.corpus.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.referent.corpus.OffsetUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** A random document in awkward scripts, which knows where its words and mentions lie in any unit. */
record MadeUp(List<List<Word>> sentences) {
    private static final List<String> LETTERS =
            List.of("a", "b", "k", "é", "e\u0301", "ß", "ж", "東", "京", "𠮷", "🎉", "👨‍👩‍👧", "#", "\"", ",", "'");

    /** @param entity null outside a mention */
    record Word(String text, String entity, boolean begins) {}

    /** In indices of the Java string. */
    record Marked(int from, int to, String entity) {}

    /** Every sentence has a mention, and two mentions never touch. */
    static MadeUp of(Random random, int sentenceCount) {
        List<List<Word>> sentences = new ArrayList<>();
        for (int s = 0; s < sentenceCount; s++) {
            List<Word> words = new ArrayList<>(List.of(new Word("Then" + random.nextInt(1_000_000), null, false)));
            for (int m = 0, mentions = 1 + random.nextInt(3); m < mentions; m++) {
                String entity = Integer.toString(1 + random.nextInt(30));
                words.add(new Word(word(random), null, false));
                words.add(new Word(word(random), entity, true));
                if (random.nextInt(3) == 0) { // a stop, where no sentence may end
                    words.add(new Word("!", entity, false));
                    words.add(new Word("X" + word(random), entity, false));
                }
                words.add(new Word("and", null, false));
            }
            words.add(new Word(".", null, false));
            sentences.add(words);
        }
        return new MadeUp(sentences);
    }

    /** It ends in a Latin letter, so that a space follows it in every format. */
    private static String word(Random random) {
        return random.ints(1 + random.nextInt(4), 0, LETTERS.size())
                        .mapToObj(LETTERS::get)
                        .collect(Collectors.joining())
                + "z";
    }

    List<Word> words() {
        return sentences.stream().flatMap(List::stream).toList();
    }

    String text() {
        return words().stream().map(Word::text).collect(Collectors.joining(" "));
    }

    List<Marked> mentions() {
        List<Marked> mentions = new ArrayList<>();
        int at = 0;
        for (Word word : words()) {
            int end = at + word.text().length();
            if (word.entity() != null) {
                int from = word.begins()
                        ? at
                        : mentions.remove(mentions.size() - 1).from();
                mentions.add(new Marked(from, end, word.entity()));
            }
            at = end + 1;
        }
        return mentions;
    }

    String surface(Marked mention) {
        return text().substring(mention.from(), mention.to());
    }

    int offset(int index, OffsetUnit unit) {
        String before = text().substring(0, index);
        return switch (unit) {
            case UTF16 -> before.length();
            case UTF8 -> before.getBytes(UTF_8).length;
            default -> (int) before.codePoints().count();
        };
    }
}
