package dev.referent.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.referent.base.Json;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.corpus.Entry;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.read.InputFiles;
import dev.referent.corpus.read.ReadOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "convert", description = "Writes files of any format as sentence records, to standard output.")
final class ConvertCommand implements Callable<Integer> {
    /** Looking for a failed write flushes the output, so it is done now and then. */
    private static final int RECORDS_PER_CHECK = 256;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = InputFiles.HELP)
    private List<Path> files;

    @Mixin
    private FormatOptions formats;

    @Option(names = "--strict", description = "Exit with 1 if any record is refused.")
    private boolean strict;

    private long sentences;
    private long mentions;
    private long refused;

    /** With its text, which makes the output easy to check by eye, and its offsets certain. */
    private record Shown(@JsonUnwrapped Mention mention, String surface) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Written(
            String id,
            @Nullable String corpus,
            String text,
            List<Shown> mentions,
            @Nullable String topic,
            @Nullable String document,
            @Nullable Integer offset,
            @Nullable String time) {
        static Written of(Sentence s) {
            List<Shown> shown = s.mentions().stream()
                    .map(m -> new Shown(m, m.surface(s.text())))
                    .toList();
            return new Written(s.id(), s.corpus(), s.text(), shown, s.topic(), s.document(), s.offset(), s.time());
        }
    }

    @Override
    public Integer call() {
        ReadOptions options = formats.read();
        InputFiles inputs = InputFiles.of(files, null);
        PrintWriter out = spec.commandLine().getOut();
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        try {
            inputs.read(options, null, entry -> take(entry, out, terminal), terminal::note);
        } finally {
            out.flush();
        }
        requireWritten(out);
        if (sentences + refused == 0) {
            throw inputs.empty();
        }
        terminal.note("Wrote " + Texts.count(sentences, "sentence") + " with " + Texts.count(mentions, "mention") + "."
                + (refused == 0 ? "" : " Refused " + Texts.count(refused, "record") + "."));
        return sentences == 0 || (strict && refused > 0) ? 1 : 0;
    }

    private void take(Entry entry, PrintWriter out, Terminal terminal) {
        entry.refusal().ifPresent(refusal -> {
            refused++;
            terminal.note(refusal.message());
        });
        entry.sentence().ifPresent(sentence -> {
            mentions += sentence.mentions().size();
            out.write(Json.text(Written.of(sentence)) + "\n");
            if (++sentences % RECORDS_PER_CHECK == 0) {
                requireWritten(out);
            }
        });
    }

    private static void requireWritten(PrintWriter out) {
        if (out.checkError()) {
            throw new UserException("Cannot write to standard output: it was closed, or the disk is full.");
        }
    }
}
