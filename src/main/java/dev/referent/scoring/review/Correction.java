package dev.referent.scoring.review;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.base.Json;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.SentenceParser;
import dev.referent.scoring.layer.Catalogue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives the mention at that span of the record {@code id} to another entity. */
public record Correction(String id, int start, int end, String entity) {

    /**
     * The corrected record. It is edited as JSON and parsed again, which keeps every other field and applies the
     * checks of any record. Where the mention has a name or a type, it takes those of its new entity: the old name
     * would otherwise rename that entity.
     *
     * @param target null for an entity that is not scored
     */
    public Sentence apply(Sentence sentence, Catalogue.@Nullable Entry target) throws BadRecordException {
        int index = IntStream.range(0, sentence.mentions().size())
                .filter(m -> covers(sentence.mentions().get(m)))
                .findFirst()
                .orElseThrow(() -> new BadRecordException("the record has no mention " + start + "-" + end));
        Mention old = sentence.mentions().get(index);
        if (entity.equals(old.entity())) {
            return sentence;
        }
        ObjectNode record = Json.MAPPER.valueToTree(sentence);
        ObjectNode mention = record.withObject("/mentions/" + index).put("entity", entity);
        if (old.name() != null) {
            mention.put("name", target == null ? null : target.givenName());
        }
        if (old.type() != null && target != null && target.type() != null) {
            mention.put("type", target.type());
        }
        return SentenceParser.parse(Json.bytes(record));
    }

    private boolean covers(Mention mention) {
        return mention.start() == start && mention.end() == end;
    }
}
