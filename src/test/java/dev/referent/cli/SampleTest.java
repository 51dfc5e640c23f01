package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.Expected;
import dev.referent.TestData;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.read.CorpusReader;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.metrics.Difficulty;
import dev.referent.metrics.Labels;
import dev.referent.metrics.ScoredMentions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SampleTest {
    @Test
    void theSampleIsLargeAndHardEnoughToShowSomething() throws IOException {
        ScoredMentions roster = new ScoredMentions(5);
        CorpusReader.read(
                new ByteArrayInputStream(Files.readAllBytes(Expected.SAMPLE)), "sample", ReadOptions.DEFAULT, entry -> {
                    Sentence sentence = entry.sentence().orElseThrow();
                    for (Mention mention : sentence.mentions()) {
                        long row = entry.place().number() * 1000 + mention.start();
                        roster.add(TestData.mention(row, mention.entity(), sentence.form(mention), 0));
                    }
                });
        Labels labels = TestData.labels(roster.scored());
        Difficulty difficulty = Difficulty.of(labels, 5);
        assertThat(labels.size()).isGreaterThanOrEqualTo(1000);
        assertThat(labels.entities()).hasSizeGreaterThanOrEqualTo(60);
        assertThat(difficulty.ambiguousForms()).hasSizeGreaterThanOrEqualTo(10);
        assertThat(Arrays.stream(difficulty.variability()).filter(v -> v > 0.5).count())
                .isGreaterThanOrEqualTo(10);
    }
}
