package dev.referent.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Json;
import dev.referent.base.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the user is told about a model's file that cannot be used. */
final class DamagedFiles {
    private DamagedFiles() {}

    static JsonNode readObject(Path file) {
        try {
            return parseObject(file, Files.readAllBytes(file));
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    static JsonNode parseObject(Path file, byte[] bytes) throws IOException {
        try {
            JsonNode json = Json.MAPPER.readTree(bytes);
            if (!json.isObject()) {
                throw damaged(file, "a JSON object is missing");
            }
            return json;
        } catch (JsonProcessingException e) {
            throw damaged(file, "its JSON is not valid");
        }
    }

    static UserException damaged(Path file, String cause) {
        return new UserException(named(file) + " is damaged: " + cause + ". Delete it and download it again.");
    }

    static UserException unreadable(Path file, IOException cause) {
        return new UserException(
                "Cannot read " + file + " (" + cause + "). Check the file and its permissions.", cause);
    }

    /** The hub's cache links to its files, and deleting only the link would bring the same bytes back. */
    private static String named(Path file) {
        try {
            return Files.isSymbolicLink(file) ? file.toRealPath() + " (" + file.getFileName() + ")" : file.toString();
        } catch (IOException e) {
            return file.toString();
        }
    }
}
