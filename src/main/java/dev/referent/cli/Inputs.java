package dev.referent.cli;

import dev.referent.corpus.CorpusNames;
import dev.referent.corpus.UserException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The FILE of a command: a file, a pipe, or {@code -} for standard input. */
final class Inputs {
    static final String HELP = "Sentence records as JSON Lines, plain or gzipped; - reads standard input.";

    private Inputs() {}

    static boolean isStandardInput(Path file) {
        return file.toString().equals("-");
    }

    /** What refusals call it. */
    static String name(Path file) {
        return isStandardInput(file) ? "stdin" : String.valueOf(file.getFileName());
    }

    /** The corpus of its records that name none. */
    static String corpus(Path file) {
        return isStandardInput(file) ? CorpusNames.DEFAULT : CorpusNames.ofFile(name(file));
    }

    static InputStream open(Path file) throws IOException {
        if (isStandardInput(file)) {
            return System.in;
        }
        if (Files.isDirectory(file)) {
            throw new UserException(file + " is a folder. Pass one file of JSON Lines.");
        }
        if (!Files.isReadable(file)) {
            throw Files.exists(file)
                    ? new AccessDeniedException(file.toString())
                    : new NoSuchFileException(file.toString());
        }
        return new FileInputStream(file.toFile()); // a channel's stream fails on a pipe
    }

    static UserException empty(String name) {
        return new UserException(name + " holds no records. Write one a line, like {\"text\": \"Obama spoke.\","
                + " \"mentions\": [{\"start\": 0, \"end\": 5, \"entity\": \"Q76\"}]}");
    }
}
