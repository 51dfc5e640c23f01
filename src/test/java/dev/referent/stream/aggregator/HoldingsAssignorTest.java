package dev.referent.stream.aggregator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HoldingsAssignorTest {
    @Test
    void everyPartitionGoesToOneMemberAndSharesDifferByOneAtMost() {
        Random random = new Random(1);
        for (int trial = 0; trial < 2000; trial++) {
            int partitions = 1 + random.nextInt(9);
            Map<String, Map<Integer, Long>> holdings = new HashMap<>();
            for (int member = random.nextInt(5); member >= 0; member--) {
                Map<Integer, Long> own = new HashMap<>();
                random.ints(random.nextInt(10), 0, 10).forEach(partition -> own.put(partition, random.nextLong(3)));
                holdings.put("m" + member, own);
            }
            Map<String, List<Integer>> shares = HoldingsAssignor.share(partitions, holdings);
            assertThat(shares.values().stream().flatMap(List::stream).sorted())
                    .containsExactlyElementsOf(
                            IntStream.range(0, partitions).boxed().toList());
            IntSummaryStatistics sizes =
                    shares.values().stream().mapToInt(List::size).summaryStatistics();
            assertThat(sizes.getMax() - sizes.getMin()).isLessThan(2);
        }
    }

    @Test
    void aMemberThatComesBackGetsWhatItsDiskHolds() {
        assertThat(HoldingsAssignor.share(
                        4, Map.of("stayed", Map.of(0, 90L, 1, 90L, 2, 80L, 3, 70L), "back", Map.of(2, 50L, 3, 60L))))
                .isEqualTo(Map.of("stayed", List.of(0, 1), "back", List.of(3, 2)));
    }

    @Test
    void aNewMemberGetsItsShareOfThePartitionsInUse() {
        assertThat(HoldingsAssignor.share(4, Map.of("old", Map.of(0, 0L, 1, 9L, 2, 0L, 3, 5L), "new", Map.of())))
                .isEqualTo(Map.of("old", List.of(1, 0), "new", List.of(3, 2)));
    }
}
