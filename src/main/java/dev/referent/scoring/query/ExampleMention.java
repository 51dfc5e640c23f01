package dev.referent.scoring.query;

import dev.referent.scoring.MarkedMention;
import dev.referent.scoring.layer.Catalogue;
import org.jspecify.annotations.Nullable;

/**
 * A mention amid its sentence. Of a very long sentence, only the nearest part.
 *
 * @param assigned the held-out assignment; null where there is none
 */
public record ExampleMention(
        String before,
        String mention,
        String after,
        String entity,
        @Nullable String assigned) {

    static ExampleMention of(LayerView view, int mention) {
        MarkedMention marked = view.marked(view.catalogue(), mention);
        Catalogue.Entry assigned = view.assigned(mention);
        return new ExampleMention(
                marked.before(),
                marked.mention(),
                marked.after(),
                view.labels().mention(mention).entity(),
                assigned == null ? null : assigned.entity());
    }
}
