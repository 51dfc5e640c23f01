package dev.referent.model;

import dev.referent.model.LanguageModel.Piece;
import dev.referent.tensor.KeyValueCache;
import dev.referent.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Greedy decoding of a batch of prompts, each until its first word is complete. */
final class FirstWords {
    static final int MAX_TOKENS = 8;

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

    /** What a tokenizer gives for the first bytes of a character, which the next token may turn into a letter. */
    private static final Pattern UNFINISHED = Pattern.compile("\\x{FFFD}*");

    private FirstWords() {}

    /** Each prompt's word, or the empty string where none came. A prompt that the model cannot read gets none. */
    static List<String> of(LanguageModel model, List<long[]> prompts) {
        String[] texts = new String[prompts.size()];
        Arrays.fill(texts, "");
        long[][] written = new long[prompts.size()][MAX_TOKENS];
        List<Piece> open = new ArrayList<>();
        for (int p = 0; p < texts.length; p++) {
            if (isReadable(model, prompts.get(p))) {
                open.add(new Piece(p, 0, prompts.get(p)));
            }
        }
        try (KeyValueCache cache = new KeyValueCache(model.kernels())) {
            for (int step = 0; step < MAX_TOKENS && !open.isEmpty(); step++) {
                long[] next = nextTokens(model, cache, open);
                List<Piece> stillOpen = new ArrayList<>();
                for (int i = 0; i < open.size(); i++) {
                    int p = (int) open.get(i).sequence();
                    if (model.ends(next[i])) {
                        continue;
                    }
                    written[p][step] = next[i];
                    texts[p] = model.tokenizer().decode(Arrays.copyOf(written[p], step + 1), true);
                    if (!hasWholeWord(texts[p])) {
                        stillOpen.add(new Piece(p, prompts.get(p).length + step, new long[] {next[i]}));
                    }
                }
                open = stillOpen;
            }
        }
        return Arrays.stream(texts).map(FirstWords::word).toList();
    }

    static String word(String text) {
        Matcher word = WORD.matcher(text);
        return word.find() ? word.group() : "";
    }

    static boolean hasWholeWord(String text) {
        Matcher word = WORD.matcher(text);
        return word.find() && !UNFINISHED.matcher(text.substring(word.end())).matches();
    }

    private static boolean isReadable(LanguageModel model, long[] prompt) {
        return prompt.length > 0
                && prompt.length + MAX_TOKENS <= model.sizes().positions()
                && Arrays.stream(prompt).allMatch(id -> id < model.sizes().vocabulary());
    }

    private static long[] nextTokens(LanguageModel model, KeyValueCache cache, List<Piece> pieces) {
        try (Tensor last = model.read(cache, pieces, Transformer.Hook.NONE);
                Tensor scores = model.kernels().scores(last, model.head())) {
            return model.kernels().best(scores);
        }
    }
}
