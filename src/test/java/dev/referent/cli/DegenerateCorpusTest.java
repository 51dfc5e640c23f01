package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Line;
import dev.referent.corpus.LineReader;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.export.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each of these gives a right score, or a reason for none. Reading a report also checks that it holds no NaN. */
class DegenerateCorpusTest {
    private final MadeUpCorpus corpus;

    DegenerateCorpusTest(@TempDir Path folder) {
        corpus = new MadeUpCorpus(folder);
    }

    @Test
    void identicalVectorsAllGoToTheMostFrequentEntity() throws IOException {
        corpus.add("a", "A", 5, i -> new float[][] {{1, 2}}).add("b", "B", 15, i -> new float[][] {{1, 2}});

        JsonNode report = corpus.analyze("--with", "all").report();

        assertThat(report.at("/layers/0/f1").doubleValue()).isEqualTo(0.75);
        assertThat(report.at("/layers/0/ari").doubleValue()).isZero();
        assertThat(report.at("/models/0/probe/0/microF1").doubleValue()).isEqualTo(0.75);
        assertThat(report.at("/rsa/between/values/0/1").isNull()).isTrue();
        assertThat(report.get("warnings").toString()).contains("the same vector at layer 0", "RSA has no value");
    }

    @Test
    void twoEntitiesAreToldApartBesideAConstantColumn() throws IOException {
        corpus.add("a", "A", 10, i -> new float[][] {{7, i}}).add("b", "B", 10, i -> new float[][] {{7, 100 + i}});

        JsonNode report = corpus.analyze("--with", "all").report();

        assertThat(report.at("/layers/0/heldOutF1").doubleValue()).isEqualTo(1);
        assertThat(report.at("/models/0/probe/0/macroF1").doubleValue()).isEqualTo(1);
        assertThat(report.at("/models/0/sweep/points")).hasToString("[{\"dimensions\":1,\"f1\":1.0}]");
        assertThat(report.get("warnings").toString()).contains("too small to say");
    }

    @Test
    void noiseInMoreDimensionsThanMentionsIsExposedWhenHeldOut() throws IOException {
        for (int e = 0; e < 8; e++) {
            corpus.add("e" + e, "E" + e, 6, i -> new float[][] {corpus.vector(200, 0, 0)});
        }

        JsonNode report = corpus.analyze("--with", "all").report();

        assertThat(report.at("/layers/0/f1").doubleValue()).isGreaterThan(0.9);
        assertThat(report.at("/layers/0/heldOutF1").doubleValue()).isLessThan(0.3);
        assertThat(report.at("/models/0/probe/0/microF1").doubleValue()).isLessThan(0.4);
        assertThat(report.get("warnings").toString()).contains("even noise gets a high F1");
    }

    @Test
    void withoutAnAmbiguousFormTheAucIsNullAndTheReportSaysWhy() throws IOException {
        corpus.add("a", "A", 10, i -> new float[][] {{i}}).add("b", "B", 10, i -> new float[][] {{-i}});

        MadeUpCorpus.Result result = corpus.analyze();

        JsonNode report = result.report();
        assertThat(report.at("/layers/0/ambiguityAuc").isNull()).isTrue();
        assertThat(report.at("/advice/versusSpelling/1/verdict").asText()).isEqualTo("none");
        assertThat(result.out()).contains("No form names two entities");
        assertThat(result.table("forms.csv").get(0).get("note")).contains("No form names two entities");
    }

    @Test
    void aNanVectorIsRefusedAndTheRestScored() throws IOException {
        corpus.add("a", "A", 6, i -> new float[][] {{i == 0 ? Float.NaN : i}}).add("b", "B", 5, i ->
                new float[][] {{99 + i}});

        MadeUpCorpus.Result result = corpus.analyze();

        assertThat(result.report().get("rejected").intValue()).isEqualTo(1);
        assertThat(result.report().at("/layers/0/f1").doubleValue()).isEqualTo(1);
        assertThat(result.err()).contains("line 1", "vector holds NaN");
    }

    @Test
    void withOneEntityEveryFileSaysWhyThereAreNoScores() throws IOException {
        MadeUpCorpus.Result result =
                corpus.add("a", "A", 6, i -> new float[][] {{i}}).analyze("--with", "all");

        assertThat(result.report().at("/warnings/0").asText()).contains("Scores need two entities");
        assertThat(result.report().at("/models/0/shownLayer").isNull()).isTrue();
        assertThat(result.out()).contains("Scores need two entities");
        for (String name : List.of("layers.csv", "entities.csv", "forms.csv", "mentions.csv")) {
            assertThat(result.table(name).get(0).get("note")).contains("Scores need two entities");
        }
    }

    @Test
    void oneSentenceHasNoHeldOutScoreAndNoProbe() throws IOException {
        corpus.add(new Sentence("s", "A B", List.of(new Mention(0, 1, "a"), new Mention(2, 3, "b"))), new float[] {1});

        JsonNode report = corpus.analyze("--min-mentions", "1", "--with", "all", "--folds", "document")
                .report();

        assertThat(report.get("advice").isNull()).isTrue();
        assertThat(report.at("/models/0/shownLayer").isInt()).isTrue();
        assertThat(report.get("warnings").toString())
                .contains("one fold", "no linear probe", "2 scored mentions lie in records without a");
    }

    @Test
    void awkwardEntitiesStayTextInTheTablesAndThePage() throws IOException, BadRecordException {
        try (LineReader lines = new LineReader(getClass().getResourceAsStream("/inputs/awkward.jsonl"))) {
            for (Line line = lines.next(); line != null; line = lines.next()) {
                corpus.add(line.parse(), corpus.vector(4, 0, 0));
            }
        }
        String markup = "<b>Tokyo</b> & \"co\"";

        MadeUpCorpus.Result result = corpus.analyze("--min-mentions", "1");

        for (String name : List.of("entities.csv", "mentions.csv")) {
            assertThat(result.table(name))
                    .extracting(row -> row.get("entity"))
                    .contains("'=1+1", markup)
                    .doesNotContain("=1+1");
        }
        JsonNode report = result.report();
        assertThat(report.at("/models/0/hardestEntities").findValuesAsText("entity"))
                .contains("=1+1", markup);
        assertThat(report.findValuesAsText("mention")).contains("東京", "University of Porto");
        String html = new Page("<script id=\"report-data\" type=\"application/json\">null</script>").render(report);
        assertThat(html).contains("\\u003cb>Tokyo").doesNotContain("<b>", "<i>");
    }
}
