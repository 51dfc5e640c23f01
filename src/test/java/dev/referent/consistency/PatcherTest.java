package dev.referent.consistency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.TestData;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.metrics.ScoreSettings;
import dev.referent.model.Patchscope.Question;
import dev.referent.scoring.CorpusScorer;
import dev.referent.scoring.ScoredCorpus;
import dev.referent.store.Version;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Six entities lie on a line in three pairs, so each one's rival is its partner. The model here reads the place. */
class PatcherTest {
    private static final int[] PLACES = {0, 10, 100, 110, 300, 310};

    private final List<Question> asked = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void aModelThatReadsTheStateIsAlwaysRightAndItsBaselineIsTheShareOfA() throws IOException {
        try (CorpusScorer scorer = scored(folder, false)) {
            ScoredCorpus scored = scorer.scored();
            Patcher patcher = new Patcher(scored, 40, this::answer);
            Patching.Layer first = patcher.at(scored.layers().get(0));
            List<Question> patched =
                    asked.stream().filter(q -> q.patch() != null).toList();
            assertThat(patched).hasSize(40).allSatisfy(question -> {
                int entity = entity(question);
                assertThat(question.rest()).contains(": name " + entity + "\n", ": name " + (entity ^ 1) + "\n");
            });
            long rightIsA = patched.stream()
                    .filter(question -> question.rest().contains("A: name " + entity(question)))
                    .count();
            assertThat(rightIsA).isBetween(10L, 30L);
            assertThat(first.accuracy()).isEqualTo(1);
            assertThat(first.baseline()).isEqualTo(rightIsA / 40.0);
            assertThat(first.r()).isNull();
            assertThat(patcher.at(scored.layers().get(1)).accuracy())
                    .as("nothing reads the last layer")
                    .isEqualTo(first.baseline());
        }
    }

    @Test
    void theSampleDoesNotDependOnTheOrderOfTheRecords() throws IOException {
        List<List<String>> runs = new ArrayList<>();
        for (boolean backwards : List.of(false, true)) {
            asked.clear();
            try (CorpusScorer scorer = scored(folder.resolve("" + backwards), backwards)) {
                new Patcher(scorer.scored(), 15, this::answer)
                        .at(scorer.scored().layers().get(0));
            }
            runs.add(asked.stream()
                    .map(q -> q.rest() + (q.patch() == null ? "" : q.patch().state()[0]))
                    .toList());
        }
        assertThat(runs.get(1)).isNotEmpty().isEqualTo(runs.get(0));
    }

    @Test
    void theExamplesAreTenAndBalanced() {
        List<String> answers = TwoWayQuestion.prefix()
                .lines()
                .filter(line -> line.startsWith("Answer:"))
                .toList();
        assertThat(answers).hasSize(10).filteredOn("Answer: A"::equals).hasSize(5);
    }

    private List<float[]> answer(List<Question> questions) {
        asked.addAll(questions);
        return questions.stream()
                .map(q -> q.patch() == null || q.rest().contains("A: name " + entity(q))
                        ? new float[] {1, 0}
                        : new float[] {0, 1})
                .toList();
    }

    private static int entity(Question question) {
        return IntStream.range(0, PLACES.length)
                .filter(e -> Math.abs(question.patch().state()[0] - PLACES[e]) < 5)
                .findFirst()
                .orElseThrow();
    }

    private static CorpusScorer scored(Path folder, boolean backwards) {
        CorpusScorer scorer = new CorpusScorer(
                folder, "c", ConsistencyTallyTest.RUN, ScoreSettings.DEFAULT, CorpusScorer.Wiring.PLAIN);
        for (int step = 0; step < 120; step++) {
            int i = backwards ? 119 - step : step;
            Random random = new Random(i * 7919L);
            float[] vectors = new float[8];
            for (int c = 0; c < vectors.length; c++) {
                vectors[c] = (c % 4 == 0 ? PLACES[i % 6] : 0) + (float) random.nextGaussian() / 2;
            }
            String form = "form" + i;
            Mention mention = new Mention(0, form.length(), "e" + i % 6, null, "name " + i % 6);
            scorer.accept(TestData.batch(
                    ConsistencyTallyTest.RUN.layers().size(),
                    new Version(step, 0, step),
                    step,
                    new Sentence("s" + i, form, List.of(mention)),
                    vectors));
        }
        assertThat(scorer.refreshOneLayer() && scorer.refreshOneLayer()).isTrue();
        return scorer;
    }
}
