package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Json;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.metrics.Vectors;
import dev.referent.store.Npy;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Records with vectors of a test's choosing, and what {@code analyze --vectors} makes of them. */
final class MadeUpCorpus {
    /** @param vectors [layer][width], for each of the sentence's mentions */
    private record Entry(Sentence sentence, float[][] vectors) {}

    record Result(int status, String out, String err, Path folder) {
        JsonNode report() throws IOException {
            assertThat(status).as(err).isZero();
            for (String name : List.of("report.json", "layers.csv", "entities.csv", "forms.csv", "mentions.csv")) {
                assertThat(Files.readString(folder.resolve(name))).doesNotContainPattern("[:,] ?\"?-?(NaN|Infinity)");
            }
            assertThat(out).doesNotContain("NaN");
            return Json.MAPPER.readTree(folder.resolve("report.json").toFile());
        }

        List<CSVRecord> table(String name) throws IOException {
            String text = Files.readString(folder.resolve(name)).substring(1);
            return CSVParser.parse(text, CSVFormat.RFC4180.builder().setHeader().get())
                    .getRecords();
        }
    }

    private final Path folder;
    private final List<Entry> entries = new ArrayList<>();
    private final Random random = new Random(1);

    MadeUpCorpus(Path folder) {
        this.folder = folder;
    }

    MadeUpCorpus add(Sentence sentence, float[]... vectors) {
        entries.add(new Entry(sentence, vectors));
        return this;
    }

    /** Sentences without a document. The function gives each one's vector at every layer. */
    MadeUpCorpus add(String entity, String form, int count, IntFunction<float[][]> vectors) {
        for (int i = 0; i < count; i++) {
            Mention mention = new Mention(0, form.length(), entity, null, "The " + entity);
            String id = "s" + entries.size();
            add(new Sentence(id, form + " is in " + id + ".", List.of(mention)), vectors.apply(i));
        }
        return this;
    }

    /** Standard normal noise, moved by {@code signal} along the entity's own axis. */
    float[] vector(int width, int entity, double signal) {
        float[] vector = new float[width];
        for (int c = 0; c < width; c++) {
            vector[c] = (float) (random.nextGaussian() + (c == entity ? signal : 0));
        }
        return vector;
    }

    /** Gives each record the document that the function names for its entity and its place in the file. */
    void intoDocuments(BiFunction<String, Integer, String> document) {
        for (int i = 0; i < entries.size(); i++) {
            Sentence old = entries.get(i).sentence();
            String name = document.apply(old.mentions().get(0).entity(), i);
            entries.set(
                    i,
                    new Entry(
                            new Sentence(old.id(), null, old.text(), old.mentions(), null, name, null),
                            entries.get(i).vectors()));
        }
    }

    void shuffle() {
        Collections.shuffle(entries, random);
    }

    Result analyze(String... flags) throws IOException {
        Path records = Files.write(
                folder.resolve("made-up.jsonl"),
                entries.stream().map(entry -> Json.text(entry.sentence())).toList());
        List<float[][]> rows = entries.stream()
                .flatMap(entry -> entry.sentence().mentions().stream().map(mention -> entry.vectors()))
                .toList();
        List<Vectors> layers = IntStream.range(0, rows.get(0).length)
                .<Vectors>mapToObj(l -> row -> rows.get((int) row)[l])
                .toList();
        Path vectors = folder.resolve("made-up.npy");
        Files.deleteIfExists(vectors);
        Npy.write(
                vectors, layers, IntStream.range(0, rows.size()).asLongStream().toArray(), rows.get(0)[0].length);
        Path report = folder.resolve("report");
        Stream<String> call =
                Stream.of("analyze", records.toString(), "--vectors", vectors.toString(), "--out", report.toString());
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                Stream.concat(call, Arrays.stream(flags)).toArray(String[]::new));
        return new Result(status, out.toString(), err.toString(), report);
    }
}
