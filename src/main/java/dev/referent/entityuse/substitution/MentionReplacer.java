package dev.referent.entityuse.substitution;

import dev.referent.base.Hashes;
import dev.referent.base.Texts;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.entityuse.Samples;
import dev.referent.model.TextTokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Replaces mentions. A draw depends on the seed, the text and the form, so a form has one substitute in a text. */
final class MentionReplacer {
    private final SubstitutePool names;
    private final TextTokenizer tokenizer;
    private final String mask;
    private final long seed;

    MentionReplacer(SubstitutePool names, TextTokenizer tokenizer, long seed) {
        this.names = names;
        this.tokenizer = tokenizer;
        this.seed = seed;
        mask = tokenizer.mask();
    }

    /** Only the first {@code length} code points are kept, and the rest of a mention that begins among them. */
    SubstitutedText rewrite(Sentence text, int length, Substitution substitution) {
        int[] characters = text.text().codePoints().toArray();
        long textSeed = Hashes.seed(seed + "/" + substitution + "/" + text.text());
        StringBuilder written = new StringBuilder();
        List<SubstitutedText.Swap> swaps = new ArrayList<>();
        int from = 0;
        int growth = 0;
        for (Mention mention : Samples.outermost(text.mentions())) {
            if (mention.start() >= length) {
                break;
            }
            String form = text.form(mention);
            Random random = new Random(Hashes.seed(textSeed + "/" + form));
            String now = switch (substitution) {
                case ORIGINAL -> mention.surface(text.text());
                case MASK -> mask;
                case RANDOM_TOKENS -> randomTokens(form, random);
                case RANDOM_MENTION -> names.any(form, random);
                case TYPE_INVARIANT -> names.ofType(mention.type(), form, random);
                case MOST_FREQUENT -> names.frequent(form, random);
            };
            written.append(new String(characters, from, mention.start() - from)).append(now);
            int start = mention.start() + growth;
            swaps.add(new SubstitutedText.Swap(start, start + Texts.length(now), form, now));
            growth += Texts.length(now) - (mention.end() - mention.start());
            from = mention.end();
        }
        return new SubstitutedText(
                written.append(new String(characters, from, Math.max(0, length - from)))
                        .toString(),
                swaps);
    }

    /** As many as the form has. */
    private String randomTokens(String form, Random random) {
        return Stream.generate(() -> tokenizer.randomWord(random))
                .limit(Math.max(1, tokenizer.ids(" " + form).length))
                .collect(Collectors.joining(" "));
    }
}
