package dev.referent.cli;

import dev.referent.app.RecordCounts;
import dev.referent.base.Progress;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.write.SentenceLines;
import java.io.PrintWriter;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;

/** The sentences of {@code convert} and {@code tag}, on standard output. */
final class SentenceOutput {
    /** Looking for a failed write flushes the output, so it is done now and then. */
    private static final int SENTENCES_PER_CHECK = 128;

    /** A job that gives sentences. */
    @FunctionalInterface
    interface Source {
        RecordCounts run(Consumer<Sentence> sink, Progress progress);
    }

    private final PrintWriter out;
    private final Terminal terminal;
    private long sentences;
    private long mentions;

    SentenceOutput(CommandSpec command) {
        out = command.commandLine().getOut();
        terminal = new Terminal(command.commandLine().getErr());
    }

    /** Writes all that the job gives, and says how much that was. */
    RecordCounts writeAll(Source job) {
        RecordCounts counts;
        try {
            counts = job.run(this::write, terminal);
        } finally {
            out.flush();
        }
        requireWritten();
        terminal.note("Wrote " + Texts.count(sentences, "sentence") + " with " + Texts.count(mentions, "mention") + "."
                + (counts.refused() == 0 ? "" : " Refused " + Texts.count(counts.refused(), "record") + "."));
        return counts;
    }

    private void write(Sentence sentence) {
        mentions += sentence.mentions().size();
        out.write(SentenceLines.line(sentence));
        if (++sentences % SENTENCES_PER_CHECK == 0) {
            requireWritten();
        }
    }

    private void requireWritten() {
        if (out.checkError()) {
            throw new UserException("Cannot write to standard output: it was closed, or the disk is full.");
        }
    }
}
