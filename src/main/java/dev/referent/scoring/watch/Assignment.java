package dev.referent.scoring.watch;

/**
 * The entity that one mention is taken for.
 *
 * @param distance to that entity's centroid, in the layer's projection
 * @param margin from 0, where the runner-up is as near, to 1
 * @param unknown whether an unlabelled mention lies further from every centroid than mentions of known entities do
 */
public record Assignment(int layer, String entity, String runnerUp, double distance, double margin, boolean unknown) {
    /** The same for a mention that has a label, and so is never unknown. */
    Assignment labelled() {
        return new Assignment(layer, entity, runnerUp, distance, margin, false);
    }
}
