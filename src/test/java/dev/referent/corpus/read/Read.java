package dev.referent.corpus.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.corpus.Entry;
import dev.referent.corpus.Refusal;
import dev.referent.corpus.Sentence;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All that a reader gave for a file. */
record Read(List<Entry> entries, String format, List<String> notes) {

    /** @param options such as "offsets=utf16" */
    static Read of(byte[] file, String... options) {
        return of(new ByteArrayInputStream(file), options);
    }

    static Read of(String file, String... options) {
        return of(file.getBytes(UTF_8), options);
    }

    /** Single quotes stand for double ones. */
    static Read json(String file, String... options) {
        return of(file.replace('\'', '"'), options);
    }

    static Read of(InputStream file, String... options) {
        List<Entry> entries = new ArrayList<>();
        try {
            CorpusReader.Result result = CorpusReader.read(file, "f", options(options), entries::add);
            return new Read(entries, result.format(), result.notes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ReadOptions options(String... options) {
        return ReadOptions.parse(name -> Arrays.stream(options)
                .filter(option -> option.startsWith(name + "="))
                .map(option -> option.substring(name.length() + 1))
                .toList());
    }

    List<Sentence> accepted() {
        return entries.stream().flatMap(entry -> entry.sentence().stream()).toList();
    }

    List<String> refusals() {
        return entries.stream()
                .flatMap(entry -> entry.refusal().stream())
                .map(Refusal::message)
                .toList();
    }

    /** Of a file in which nothing may be refused. */
    List<Sentence> sentences() {
        assertThat(refusals()).isEmpty();
        return accepted();
    }

    /** Each as "form=entity", or "form:type", or both, of a file in which nothing may be refused. */
    List<String> mentions() {
        sentences();
        return acceptedMentions();
    }

    List<String> acceptedMentions() {
        return accepted().stream()
                .flatMap(s -> s.mentions().stream()
                        .map(m -> m.surface(s.text())
                                + (m.entity() == null ? "" : "=" + m.entity())
                                + (m.type() == null ? "" : ":" + m.type())))
                .toList();
    }

    String onlyRefusal() {
        assertThat(refusals()).hasSize(1);
        return refusals().get(0);
    }

    String allNotes() {
        return String.join("\n", notes);
    }
}
