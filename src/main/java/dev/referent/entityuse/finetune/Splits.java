package dev.referent.entityuse.finetune;

import com.fasterxml.jackson.databind.MappingIterator;
import dev.referent.base.AtomicFiles;
import dev.referent.base.Hashes;
import dev.referent.base.Json;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.corpus.Sentence;
import dev.referent.entityuse.Samples;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The texts to learn from, those that choose the best step, and those that are scored once at the end. */
public record Splits(List<Sentence> train, List<Sentence> validation, List<Sentence> test) {
    static final List<String> FILES = List.of("train.jsonl", "validation.jsonl", "test.jsonl");
    private static final int LEAST_DOCUMENTS = 3;

    /**
     * Orders the documents by a hash of their names, or of their texts. The first tenth are for the test, and the second
     * for validation. So neither the order of the texts nor a seed matters, and no document lies in two splits.
     */
    static Splits of(List<Sentence> texts) {
        Map<Long, List<Sentence>> byHash = new TreeMap<>();
        for (Sentence text : texts) {
            byHash.computeIfAbsent(
                            Hashes.seed(Objects.requireNonNullElse(text.document(), text.text())),
                            hash -> new ArrayList<>())
                    .add(text);
        }
        List<List<Sentence>> documents = List.copyOf(byHash.values());
        if (documents.size() < LEAST_DOCUMENTS) {
            throw new UserException(
                    "The corpus has " + Texts.count(documents.size(), "document") + ", too few to set some"
                            + " aside for validation and the test. Texts that name the same \"document\" stay together.");
        }
        int tenth = Math.max(1, documents.size() / 10);
        return new Splits(
                flat(documents.subList(2 * tenth, documents.size())),
                flat(documents.subList(tenth, 2 * tenth)),
                flat(documents.subList(0, tenth)));
    }

    /** From the folder of a fine-tuning. */
    public static Splits read(Path folder) {
        List<List<Sentence>> parts =
                FILES.stream().map(name -> records(folder.resolve(name))).toList();
        return new Splits(parts.get(0), parts.get(1), parts.get(2));
    }

    Splits limited(FinetuneSettings settings) {
        return new Splits(
                sample(train, settings.maxTrain()),
                sample(validation, settings.maxValidation()),
                sample(test, settings.maxTest()));
    }

    void write(Path folder) throws IOException {
        for (int i = 0; i < FILES.size(); i++) {
            List<Sentence> part = parts().get(i);
            AtomicFiles.replaceDurably(folder.resolve(FILES.get(i)), draft -> {
                try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
                    for (Sentence text : part) {
                        out.write(Json.bytes(text));
                        out.write('\n');
                    }
                }
            });
        }
    }

    /** Of all that training reads. Mentions may change without a new run. */
    String fingerprint() {
        MessageDigest digest = Hashes.sha256();
        for (List<Sentence> part : parts()) {
            digest.update(Json.bytes(part.size()));
            part.forEach(text -> digest.update(Json.bytes(new String[] {text.text(), text.topic()})));
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    List<List<Sentence>> parts() {
        return List.of(train, validation, test);
    }

    private static List<Sentence> flat(List<List<Sentence>> documents) {
        return documents.stream().flatMap(List::stream).toList();
    }

    /** In the order of a second hash, so that a few long documents do not fill a sample. A larger one holds a smaller. */
    private static List<Sentence> sample(List<Sentence> texts, @Nullable Integer most) {
        return Samples.of(texts, Objects.requireNonNullElse(most, texts.size()));
    }

    private static List<Sentence> records(Path file) {
        try (MappingIterator<Sentence> texts =
                Json.MAPPER.readerFor(Sentence.class).readValues(Files.readAllBytes(file))) {
            return texts.readAll();
        } catch (IOException e) {
            throw UserException.ofFile("read", file, e);
        }
    }
}
