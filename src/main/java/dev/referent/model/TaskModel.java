package dev.referent.model;

import dev.referent.base.Progress;
import dev.referent.base.UserException;
import dev.referent.model.hub.ModelFiles;
import java.util.List;

/** A tagger, classifier or masked LM of the BERT family: the {@link Encoder}, and a head on its last layer. */
public final class TaskModel implements AutoCloseable {
    private final String name;
    private final Encoder encoder;
    private final TaskHead head;

    private TaskModel(String name, Encoder encoder, TaskHead head) {
        this.name = name;
        this.encoder = encoder;
        this.head = head;
    }

    /** The model must have a {@link ModelSpec#task}. */
    public static TaskModel load(ModelFiles files, Compute compute, Progress progress) {
        ModelDefinition definition = ModelDefinition.of(files);
        ModelSpec spec = ModelSpec.of(definition);
        Encoder encoder = Encoder.load(definition, compute.settings(List.of(spec.blocks())), progress);
        try {
            return new TaskModel(
                    files.name(), encoder, new TaskHead(definition, spec, encoder.weights(), encoder.kernels()));
        } catch (RuntimeException e) {
            encoder.close();
            throw e;
        }
    }

    /** How many logits a token gets: the labels, or the vocabulary. */
    public int classes() {
        return head.classes();
    }

    /** The last states of the texts' marked tokens, one after another: [rows, width]. */
    public float[] states(List<Tokenized> texts) {
        return encoder.encode(texts)[0];
    }

    /** [rows, classes] for some rows of {@link #states}. A vocabulary is wide, so a caller may go a few at a time. */
    public float[] logits(float[] states) {
        float[] logits = states.length == 0 ? states : encoder.whileLoaded(() -> head.logits(states));
        for (float logit : logits) {
            if (!Float.isFinite(logit)) {
                throw new UserException(name + " gives logits that are not finite. Its weights are damaged, or its"
                        + " training diverged.");
            }
        }
        return logits;
    }

    @Override
    public void close() {
        encoder.close();
    }
}
