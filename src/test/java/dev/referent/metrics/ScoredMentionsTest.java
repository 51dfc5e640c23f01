package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.TestData;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScoredMentionsTest {
    @Test
    void theLabelsAreTheMentionsOfEntitiesAtTheLimitInTheOrderOfTheirRows() {
        Random random = new Random(1);
        List<Integer> rows = new ArrayList<>(IntStream.range(0, 500).boxed().toList());
        Collections.shuffle(rows, random);
        ScoredMentions roster = new ScoredMentions(3);
        List<LabelledMention> held = new ArrayList<>();
        for (int row : rows) {
            held.add(TestData.mention(row, "e" + random.nextInt(12), "f", 0));
            roster.add(held.get(held.size() - 1));
            if (held.size() > 30) {
                roster.remove(held.remove(random.nextInt(held.size())));
            }
            List<String> named = held.stream().map(LabelledMention::entity).toList();
            List<LabelledMention> scored = held.stream()
                    .filter(mention -> Collections.frequency(named, mention.entity()) >= 3)
                    .sorted(Comparator.comparingLong(LabelledMention::row))
                    .toList();
            Labels labels = TestData.labels(roster.scored());
            assertThat(IntStream.of(labels.all()).mapToObj(labels::mention)).isEqualTo(scored);
            assertThat(labels.entities()).isSorted().hasSize(roster.scoredEntities());
            assertThat(IntStream.of(labels.gold()).mapToObj(labels.entities()::get))
                    .isEqualTo(scored.stream().map(LabelledMention::entity).toList());
        }
    }
}
