package dev.referent.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.referent.base.Json;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Entry;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.Untagged;
import dev.referent.corpus.read.InputFiles;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.model.Tagger;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "tag",
        description = "Finds mentions and their types with a model, and writes records to standard output.")
final class TagCommand implements Callable<Integer> {
    private static final int SENTENCES_PER_CALL = 128;
    private static final long NANOS_BETWEEN_NOTES = 10_000_000_000L;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = InputFiles.HELP)
    private List<Path> files;

    @Option(
            names = {"--model", "--tagger"},
            paramLabel = "NAME",
            description = "A token-classification model on the hub or in a folder. Default: ${DEFAULT-VALUE}.")
    private String model = Tagger.DEFAULT_MODEL;

    @Option(names = "--keep", description = "Leave a sentence that has mentions as it is. Otherwise they are replaced.")
    private boolean keep;

    @Option(names = "--strict", description = "Exit with 1 if any record is refused.")
    private boolean strict;

    @Mixin
    private ComputeOptions compute;

    @Mixin
    private FormatOptions formats;

    private final List<Sentence> waiting = new ArrayList<>();
    private long sentences;
    private long mentions;
    private long refused;
    private long noted;

    @Override
    public Integer call() {
        ReadOptions options = formats.read();
        InputFiles inputs = InputFiles.of(files, null);
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        try (Tagger tagger = new Tagger(Ensembles.files(model, terminal), compute.compute(), terminal)) {
            noted = System.nanoTime();
            inputs.readTexts(options, null, entry -> take(entry, tagger, terminal), terminal::note);
            flush(tagger);
        }
        if (sentences + refused == 0) {
            throw inputs.empty();
        }
        terminal.note("Wrote " + Texts.count(sentences, "sentence") + " with " + Texts.count(mentions, "mention") + "."
                + (refused == 0 ? "" : " Refused " + Texts.count(refused, "record") + "."));
        return sentences == 0 || (strict && refused > 0) ? 1 : 0;
    }

    private void take(Entry entry, Tagger tagger, Terminal terminal) {
        try {
            waiting.add(Untagged.of(entry));
        } catch (BadRecordException e) {
            refused++;
            terminal.note(entry.refusal(e.reason()).message());
        }
        if (waiting.size() == SENTENCES_PER_CALL) {
            flush(tagger);
            if (System.nanoTime() - noted > NANOS_BETWEEN_NOTES) { // a stream has no length for a bar
                terminal.note("Tagged " + Texts.count(sentences, "sentence") + " so far.");
                noted = System.nanoTime();
            }
        }
    }

    private void flush(Tagger tagger) {
        PrintWriter out = spec.commandLine().getOut();
        Iterator<Sentence> tagged =
                tagger.tag(waiting.stream().filter(this::needsTags).toList()).iterator();
        for (Sentence given : waiting) {
            Sentence sentence = needsTags(given) ? tagged.next() : given;
            out.write(Json.text(withSurfaces(sentence)) + "\n");
            sentences++;
            mentions += sentence.mentions().size();
        }
        waiting.clear();
        if (out.checkError()) {
            throw new UserException("Cannot write to standard output: it was closed, or the disk is full.");
        }
    }

    private boolean needsTags(Sentence sentence) {
        return !keep || sentence.mentions().isEmpty();
    }

    private static ObjectNode withSurfaces(Sentence sentence) {
        ObjectNode record = Json.MAPPER.valueToTree(sentence);
        for (int m = 0; m < sentence.mentions().size(); m++) {
            record.withObject("/mentions/" + m)
                    .put("surface", sentence.mentions().get(m).surface(sentence.text()));
        }
        return record;
    }
}
