package dev.referent.study.use;

import dev.referent.model.hub.ModelFiles;

/** Which model a result came from. */
public record Source(String name, String revision) {
    public static Source of(ModelFiles files) {
        return new Source(files.name(), files.revision());
    }
}
