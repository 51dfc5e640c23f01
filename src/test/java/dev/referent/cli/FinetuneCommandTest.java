package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Json;
import dev.referent.corpus.Sentence;
import dev.referent.entityuse.finetune.FinetuneResult;
import dev.referent.entityuse.finetune.MadeUpTopics;
import dev.referent.entityuse.finetune.SeedResult;
import dev.referent.entityuse.finetune.Splits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FinetuneCommandTest {
    @TempDir
    Path folder;

    private Path file;
    private Path out;

    @BeforeEach
    void writeRecords() throws IOException {
        file = Files.write(
                folder.resolve("news.jsonl"),
                MadeUpTopics.texts(100).stream().map(Json::text).toList());
        out = folder.resolve("out");
    }

    @Test
    void learnsTopicsFromScratchAndMoreSeedsCanFollow() throws IOException {
        String flags = "--scratch --learning-rate 3e-3 --epochs 30 --evaluate-every 50 --seeds ";
        finetune("distilbert", flags + 1).succeeded();
        Invocation more = finetune("distilbert", flags + 2).succeeded();

        assertThat(more.err())
                .contains(
                        "80 for training, 10 for validation, 10 for the test",
                        "takes about",
                        "Seed 1 is done already",
                        "Seed 2, step 50");
        assertThat(more.out()).contains("Held out: accuracy 1.000 (1.000 to 1.000)");
        FinetuneResult result = FinetuneResult.read(out);
        assertThat(result.accuracy().values()).containsExactly(1.0, 1.0);
        assertThat(result.majority()).isLessThan(0.7);
        assertThat(result.folders(out)).containsExactly(out.resolve("seed-1"), out.resolve("seed-2"));
        JsonNode config = Json.MAPPER.readTree(out.resolve("seed-2/config.json").toFile());
        assertThat(config.at("/architectures/0").asText()).isEqualTo("DistilBertForSequenceClassification");
        assertThat(config.at("/id2label/2").asText()).isEqualTo("about Washington");
        assertThat(Splits.read(out).test()).hasSize(10).isSubsetOf(MadeUpTopics.texts(100));

        finetune("distilbert", flags + "2 --batch 4")
                .failedWith(1, "holds another fine-tuning, which differs in: batch.");
    }

    @Test
    void aMaskedLanguageModelNeedsNeitherTopicsNorMentions() throws IOException {
        Files.write(
                file,
                MadeUpTopics.texts(100).stream()
                        .map(text -> "{\"text\": \"" + text.text() + "\"}")
                        .toList());
        Invocation run = finetune("xlm-roberta", "--task mlm --seeds 1 --learning-rate 5e-3 --epochs 4 --max-tokens 12")
                .succeeded();

        assertThat(run.err()).contains("has no masked-LM head");
        FinetuneResult result = FinetuneResult.read(out);
        SeedResult seed = result.seeds().get(0);
        assertThat(result.texts().cut()).isPositive();
        assertThat(seed.curve().get(seed.curve().size() - 1).validation().loss())
                .isLessThan(seed.curve().get(0).validation().loss() - 0.3);

        out = folder.resolve("topics");
        finetune("xlm-roberta", "--seeds 1").failedWith(1, "0 topics", "--task mlm");
    }

    @Test
    void aTableGivesOneTextForEachRow() throws IOException {
        List<String> rows = new ArrayList<>(List.of("label,text"));
        MadeUpTopics.texts(30).forEach(text -> rows.add(text.topic() + "," + text.text() + ". Then more."));
        rows.add("a,row,too,wide");
        file = Files.write(folder.resolve("news.csv"), rows);

        finetune("bert", "--strict").failedWith(1, "news.csv row 32", "--strict");
        assertThat(finetune("bert", "--seeds 1 --epochs 1").succeeded().err()).contains("news.csv row 32");
        assertThat(Splits.read(out).train())
                .hasSize(24)
                .extracting(Sentence::text)
                .allMatch(text -> text.endsWith(". Then more."));
    }

    @Test
    void thePapersPresetYieldsToFlagsAndWarnsOfItsLongWarmUp() {
        assertThat(finetune("roberta", "--preset paper --estimate").succeeded().err())
                .contains("7 seeds for up to 40 steps");
        assertThat(out).doesNotExist();
        finetune("roberta", "--preset paper --seeds 1 --epochs 1").succeeded();

        FinetuneResult result = FinetuneResult.read(out);
        assertThat(result.settings())
                .extracting("batch", "learningRate", "warmup", "evaluateEvery", "patience")
                .containsExactly(72, 5e-4, 2000, 500, 5);
        assertThat(result.warnings()).singleElement().asString().contains("outlasts the 2 steps");
    }

    @Test
    void whatCannotWorkIsRefusedBeforeTraining() throws IOException {
        finetune("gpt2", "--seeds 1").failedWith(1, "only BERT, DistilBERT, RoBERTa and XLM-RoBERTa can be trained");
        finetune("bert", "--max-tokens 600").failedWith(1, "reads at most 512 tokens");
        finetune("bert", "--task ner").failedWith(2, "[topic, mlm]");
        finetune("bert", "--learning-rate NaN").failedWith(2, "--learning-rate");
        finetune("bert", "--preset big").failedWith(2, "small or paper");

        Path own = Files.writeString(Files.createDirectory(out).resolve("test.jsonl"), "mine");
        finetune("bert", "--seeds 1").failedWith(1, "test.jsonl is in the way");
        assertThat(own).hasContent("mine");
    }

    private Invocation finetune(String family, String flags) {
        return Invocation.of(Stream.concat(
                        Stream.of(
                                "finetune", file, "--out", out, "--model", "src/test/resources/models/tiny-" + family),
                        Stream.of(flags.split(" ", -1)))
                .toArray());
    }
}
