package dev.referent.entityuse.substitution;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A text after a substitution. */
public record SubstitutedText(String text, List<Swap> swaps) {
    /** From code point {@code start} to before {@code end} of the new text stands {@code now}, for the form {@code was}. */
    public record Swap(int start, int end, String was, String now) {}

    /** A run of the new text. It is a substitute if it has {@code was}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Part(String text, @Nullable String was) {}

    /** The text, cut at the ends of its substitutes. */
    List<Part> parts() {
        int[] characters = text.codePoints().toArray();
        List<Part> parts = new ArrayList<>();
        int from = 0;
        for (Swap swap : swaps) {
            parts.add(new Part(new String(characters, from, swap.start() - from), null));
            parts.add(new Part(swap.now(), swap.was()));
            from = swap.end();
        }
        parts.add(new Part(new String(characters, from, characters.length - from), null));
        return parts.stream().filter(part -> !part.text().isEmpty()).toList();
    }
}
