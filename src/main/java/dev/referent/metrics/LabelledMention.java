package dev.referent.metrics;

/**
 * What the scores need to know of a mention that has an entity.
 *
 * @param row where its vector lies in each layer's {@link Vectors}
 */
public record LabelledMention(long row, String entity, String form, int fold) {}
