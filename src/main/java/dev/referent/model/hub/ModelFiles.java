package dev.referent.model.hub;

import dev.referent.base.Progress;
import dev.referent.base.UserException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * The files of one revision of one model. Safe for any thread, but calls may block on the network and the disk.
 *
 * <p>Files are named as on the hub: relative, with forward slashes, such as {@code onnx/tokenizer.json}.
 */
public interface ModelFiles {
    /** The hub name as given, or a folder's own name. */
    String name();

    /** The hub's commit, pinned when the model was opened, or a fingerprint of a folder's content. */
    String revision();

    /** Changes with any byte of the model, which a folder's {@link #revision} may not. It may read every file. */
    default String contentHash() {
        return revision();
    }

    /**
     * The file, downloaded if need be; empty if the model has no such file. A request that fails never means that. When
     * the hub cannot be asked, this is also empty if the cache holds the same tokenizer or weights in another form.
     *
     * @throws UserException if the file cannot be had
     */
    Optional<Path> find(String file);

    /**
     * The file, downloaded if need be.
     *
     * @throws UserException if the model has no such file
     */
    Path require(String file);

    /**
     * Opens the folder of this name if there is one, and otherwise the hub's model.
     *
     * @param env the environment variables, usually {@link System#getenv()}
     * @throws UserException if there is no such model, or it cannot be had
     */
    static ModelFiles open(String nameOrFolder, Map<String, String> env, Progress progress) {
        Optional<Path> folder = FolderFiles.named(nameOrFolder, env);
        return folder.isPresent()
                ? FolderFiles.open(folder.get())
                : HubFiles.open(nameOrFolder, HubSettings.from(env), progress);
    }
}
