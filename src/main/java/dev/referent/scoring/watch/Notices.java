package dev.referent.scoring.watch;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.model.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The assignments and alerts of one corpus under one run that have not been passed on yet. See docs/watching.md. */
public record Notices(String corpus, Run run, List<Arrival> arrivals, List<Alert> alerts) {
    /**
     * A mention as it arrived.
     *
     * @param id the sentence's
     * @param label the entity that the record gives
     * @param watched whether a freeze keeps it from being learned
     * @param assignment null before the first scores, which the note then says
     */
    public record Arrival(
            String id,
            int start,
            int end,
            String form,
            @Nullable String label,
            boolean watched,
            @JsonUnwrapped @Nullable Assignment assignment,
            @Nullable String note) {

        public static Arrival of(Sentence sentence, Mention mention, boolean watched, @Nullable Assignment assignment) {
            return new Arrival(
                    sentence.id(),
                    mention.start(),
                    mention.end(),
                    sentence.form(mention),
                    mention.entity(),
                    watched,
                    assignment,
                    assignment == null ? "There were no scores yet when it arrived." : null);
        }
    }
}
