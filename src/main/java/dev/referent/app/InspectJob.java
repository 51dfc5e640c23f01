package dev.referent.app;

import dev.referent.corpus.read.InputFiles;
import dev.referent.corpus.read.ReadOptions;
import java.util.function.Consumer;

/** Says what files hold, without a model. */
public record InspectJob(InputFiles inputs, ReadOptions options) {

    /** Passes on each refusal as it is found, so that any number fit, and how each file was read. */
    public CorpusSummary run(Consumer<String> problems) {
        CorpusInventory inventory = new CorpusInventory();
        EntryCounter entries = new EntryCounter(inventory::add, problems);
        inputs.read(options, null, entries, problems);
        return inventory.summary(entries.counts().requireAny(inputs));
    }
}
