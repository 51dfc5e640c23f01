package dev.referent.base;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A failure that the user can mend. Its message says what to do, and is shown without a stack trace. */
public class UserException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UserException(String message) {
        super(message);
    }

    public UserException(String message, Throwable cause) {
        super(message, cause);
    }

    /** "Cannot read news.jsonl: there is no such file." Java's own message is often just the path. */
    public static UserException ofFile(String action, Path path, IOException e) {
        String cause = e.getMessage();
        if (e instanceof NoSuchFileException) {
            cause = "there is no such file";
        } else if (e instanceof AccessDeniedException) {
            cause = "permission denied";
        } else if (e instanceof FileAlreadyExistsException) {
            cause = "a file is in the way";
        } else if (e instanceof FileSystemException known && known.getReason() != null) {
            cause = known.getReason();
        }
        return new UserException("Cannot " + action + " " + path + ": " + cause + ".", e);
    }
}
