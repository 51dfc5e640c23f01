package dev.referent.scoring.query;

import dev.referent.scoring.layer.Catalogue;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The mentions of some entities, of a form, or of both at once.
 *
 * @param entities empty for any
 * @param form null for any
 */
public record MentionFilter(Set<String> entities, @Nullable String form) {
    public MentionFilter {
        form = form == null ? null : Normalizer.normalize(form, Normalizer.Form.NFC);
    }

    /** Their numbers, ascending. */
    IntStream in(Catalogue catalogue) {
        IntStream ofForm = form == null
                ? IntStream.range(0, catalogue.labels().size())
                : Arrays.stream(catalogue.forms().getOrDefault(form, new int[0]));
        return ofForm.filter(i -> entities.isEmpty()
                || entities.contains(catalogue.labels().mention(i).entity()));
    }
}
