package dev.referent.app;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * What {@link InspectJob} found. A sentence replaces an earlier one of its id.
 *
 * @param sentences those that were not replaced, to which the mentions, entities, types and topics belong
 * @param entities each one's mentions, by its id; {@code types} has the same, and {@code topics} counts sentences
 * @param names those of the entities that have one, by id
 * @param hardestForms the few with the most mentions that are not of their commonest entity
 * @param examples a few sentences, each with its place, and its mentions marked as in the links format
 */
public record CorpusSummary(
        RecordCounts records,
        long sentences,
        long documents,
        long mentions,
        Map<String, Long> entities,
        Map<String, String> names,
        Map<String, Long> types,
        Map<String, Long> topics,
        List<AmbiguousForm> hardestForms,
        List<String> examples) {

    /**
     * A form that names several entities.
     *
     * @param entities how often the form stands for each, by id
     */
    public record AmbiguousForm(String form, Map<String, Long> entities) {
        public long mentions() {
            return entities.values().stream().mapToLong(count -> count).sum();
        }

        long ofRarerEntities() {
            return mentions() - Collections.max(entities.values());
        }
    }
}
