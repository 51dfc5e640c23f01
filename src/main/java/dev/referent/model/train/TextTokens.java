package dev.referent.model.train;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.corpus.UserException;
import dev.referent.model.Blueprint;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** Turns texts into the tokens that a model is trained on. */
public final class TextTokens implements AutoCloseable {
    /** A text's tokens, and whether it went on after them. */
    public record Tokens(int[] ids, boolean cut) {}

    private final Blueprint model;
    private final HuggingFaceTokenizer tokenizer;

    public TextTokens(Blueprint model) {
        this.model = model;
        tokenizer = model.openTokenizer();
    }

    /** At most that many tokens, the special ones included: the text's start, and the token that closes it. */
    public Tokens of(String text, int most) {
        long[] all = tokenizer.encode(text, true, false).getIds();
        int[] ids = Arrays.stream(all).limit(most).mapToInt(Math::toIntExact).toArray();
        if (all.length > most) {
            ids[most - 1] = (int) all[all.length - 1];
        }
        if (ids.length == 0 || Arrays.stream(ids).anyMatch(id -> id >= model.vocabulary())) {
            throw new UserException("The tokenizer of " + model.files().name() + " does not fit its "
                    + model.vocabulary() + " tokens. Check that tokenizer.json belongs to this model.");
        }
        return new Tokens(ids, all.length > most);
    }

    public Masker masker() {
        String name = maskName(model);
        long[] mask = tokenizer.encode(name, false, false).getIds();
        if (mask.length != 1 || mask[0] >= model.vocabulary()) {
            throw model.untrainable("has no token " + name + ", which --task mlm needs");
        }
        Set<Integer> special = new HashSet<>();
        Arrays.stream(tokenizer.encode("", true, false).getIds()).forEach(id -> special.add((int) id));
        special.add(model.paddingToken());
        special.add((int) mask[0]);
        return new Masker((int) mask[0], special, model.vocabulary());
    }

    @Override
    public void close() {
        tokenizer.close();
    }

    /** Older files give the token as an object. */
    static String maskName(Blueprint model) {
        return model.json("tokenizer_config.json")
                .map(config -> config.path("mask_token"))
                .map(token -> token.isObject() ? token.path("content") : token)
                .map(JsonNode::textValue)
                .orElse(model.paddingPosition().isPresent() ? "<mask>" : "[MASK]");
    }
}
