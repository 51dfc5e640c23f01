package dev.referent.model.hub;

import dev.referent.corpus.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A model in a folder, as {@code save_pretrained} leaves it. */
record FolderFiles(Path folder, String revision) implements ModelFiles {
    static FolderFiles open(Path given) {
        Path folder = given.toAbsolutePath().normalize();
        if (!Files.isRegularFile(folder.resolve("config.json"))) {
            throw new UserException("The folder " + folder + " has no config.json. Give the folder that holds"
                    + " the model's config.json, tokenizer and weights, or a hub name such as openai-community/gpt2.");
        }
        try {
            return new FolderFiles(folder, Fingerprint.of(folder));
        } catch (IOException e) {
            throw new UserException(
                    "Cannot read the model in " + folder + " (" + e + "). Check its files' permissions.", e);
        }
    }

    @Override
    public String name() {
        Path name = folder.getFileName();
        return name == null ? folder.toString() : name.toString();
    }

    @Override
    public Optional<Path> find(String file) {
        return Optional.of(folder.resolve(Names.file(file))).filter(Files::isRegularFile);
    }

    @Override
    public Path require(String file) {
        return find(file)
                .orElseThrow(() ->
                        new UserException("The model " + name() + " has no " + file + ". Put it in " + folder + "."));
    }
}
