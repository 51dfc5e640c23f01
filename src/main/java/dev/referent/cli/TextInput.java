package dev.referent.cli;

import dev.referent.base.Hashes;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Refusal;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.Untagged;
import dev.referent.corpus.read.InputFiles;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.export.StudyFile;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A study's input, in memory. A record needs no {@code mentions}, and a later one replaces an earlier of its id. */
record TextInput(String corpus, StudyFile.Origin origin, List<Sentence> sentences, int refused) {
    /** @throws UserException if no record is usable */
    static TextInput read(InputFiles inputs, ReadOptions options, Terminal terminal) {
        MessageDigest digest = Hashes.sha256();
        Map<List<String>, Sentence> sentences = new LinkedHashMap<>();
        List<Refusal> refusals = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        inputs.readTexts(
                options,
                digest,
                entry -> {
                    try {
                        Sentence sentence = Untagged.of(entry);
                        sentences.put(Arrays.asList(sentence.corpus(), sentence.id()), sentence);
                    } catch (BadRecordException e) {
                        refusals.add(entry.refusal(e.reason()));
                    }
                },
                notes::add);
        terminal.refusals(refusals, refusals.size());
        if (!refusals.isEmpty()) {
            notes.add("Refused " + Texts.count(refusals.size(), "record") + ".");
        }
        notes.forEach(terminal::note);
        if (sentences.isEmpty()) {
            throw refusals.isEmpty()
                    ? inputs.empty()
                    : new UserException("No record of " + inputs.name() + " is usable.");
        }
        return new TextInput(
                inputs.corpus(),
                StudyFile.Origin.now(inputs.name(), HexFormat.of().formatHex(digest.digest()), notes),
                List.copyOf(sentences.values()),
                refusals.size());
    }

    boolean hasMentions() {
        return sentences.stream().anyMatch(sentence -> !sentence.mentions().isEmpty());
    }
}
