package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.TestData;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpellingTest {
    private record Answer(String entity, Spelling.Kind kind, boolean learnable) {}

    @Test
    void aKnownFormGetsItsMostFrequentEntityInTheOtherFolds() {
        assertThat(ask("Paris=city", "Paris=hero", "Paris=hero", "Paris=city"))
                .isEqualTo(new Answer("hero", Spelling.Kind.AMBIGUOUS, true));
        assertThat(ask("Paris=city", "Paris=hero", "Lutetia=city"))
                .isEqualTo(new Answer("hero", Spelling.Kind.UNAMBIGUOUS, true));
    }

    @Test
    void aTieGoesToTheEntityWithMoreMentionsThenToTheLowerId() {
        assertThat(ask("X=a", "X=a", "X=b", "Y=b").entity()).isEqualTo("b");
        assertThat(ask("X=b", "X=b", "X=a").entity()).isEqualTo("a");
    }

    @Test
    void anUnseenFormBorrowsFromTheMostSimilarOneInAnyCase() {
        assertThat(ask("OBAMA=man", "Barack Obama=man", "Alabama=state", "Lisbon=city", "Lisbon=city"))
                .isEqualTo(new Answer("man", Spelling.Kind.UNSEEN, true));
    }

    @Test
    void amongEquallySimilarFormsTheCommonerWinsThenTheLower() {
        assertThat(ask("abc=a", "abx=a", "aby=b", "aby=b").entity()).isEqualTo("b");
        assertThat(ask("abc=a", "aby=a", "abx=b").entity()).isEqualTo("b");
    }

    @Test
    void aFormLikeNoOtherGetsTheMostFrequentEntity() {
        assertThat(ask("東京=tokyo", "Braga=a", "Porto=b", "Oporto=b"))
                .isEqualTo(new Answer("b", Spelling.Kind.UNSEEN, false));
    }

    @Test
    void oneFoldGivesNoAnswers() {
        assertThat(Spelling.heldOut(TestData.labels(List.of(mention("X=a", 2), mention("Y=b", 2)))))
                .isEmpty();
    }

    private static Answer ask(String held, String... training) {
        Labels labels = TestData.labels(Stream.concat(
                        Stream.of(mention(held, 0)), Arrays.stream(training).map(text -> mention(text, 1)))
                .toList());
        Spelling.Answers answers = Spelling.heldOut(labels).orElseThrow();
        return new Answer(labels.entities().get(answers.assigned()[0]), answers.kinds()[0], answers.learnable()[0]);
    }

    private static LabelledMention mention(String formAndEntity, int fold) {
        String[] parts = formAndEntity.split("=");
        return TestData.mention(0, parts[1], parts[0], fold);
    }
}
