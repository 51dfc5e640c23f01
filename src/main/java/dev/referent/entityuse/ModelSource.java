package dev.referent.entityuse;

import dev.referent.model.hub.ModelFiles;

/** Which model a result came from. */
public record ModelSource(String name, String revision) {
    public static ModelSource of(ModelFiles files) {
        return new ModelSource(files.name(), files.revision());
    }
}
