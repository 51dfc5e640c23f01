package dev.referent.entityuse;

import dev.referent.base.UserException;
import dev.referent.model.ModelSpec;
import dev.referent.model.hub.ModelFiles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The seeds of one model, or a single model.
 *
 * @param maxTokens the most that it read of a text in training
 * @param folder that of the {@code finetune} run that made it
 */
public record Ensemble(
        String name,
        WeightOrigin training,
        List<ModelFiles> members,
        int maxTokens,
        @Nullable Path folder) {
    public Ensemble {
        for (ModelFiles member : members) {
            if (!ModelSpec.of(member).equals(ModelSpec.of(members.get(0)))) {
                throw new UserException(member.name() + " and " + members.get(0).name() + " differ in their sizes,"
                        + " tasks or labels, so they are not seeds of one model. Give each its own --model.");
            }
        }
    }

    /** The same models, reading less or more of each text. */
    public Ensemble reading(int tokens) {
        return new Ensemble(name, training, members, tokens, folder);
    }

    public ModelFiles first() {
        return members.get(0);
    }

    public ModelSpec spec() {
        return ModelSpec.of(first());
    }

    public List<ModelSource> sources() {
        return members.stream().map(ModelSource::of).toList();
    }
}
