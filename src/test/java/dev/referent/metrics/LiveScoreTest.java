package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LiveScoreTest {
    private final LiveScore live = new LiveScore();

    @Test
    void onlyTheLastThousandAssignmentsCount() {
        assertThat(live.agreement()).isEmpty();
        for (int i = 0; i < 1250; i++) {
            live.add("a", i < 500 ? "b" : "a", 10);
        }
        assertThat(live.size()).isEqualTo(1000);
        assertThat(live.agreement().orElseThrow().inversePurity()).isEqualTo(0.75);
    }

    @Test
    void assignmentsGoOnceTheCorpusHasOutgrownTheirProjection() {
        live.add("a", "b", 49);
        live.add("a", "a", 50);
        live.dropOutgrown(100);
        assertThat(live.size()).isEqualTo(1);
        assertThat(live.agreement().orElseThrow().inversePurity()).isEqualTo(1);
    }
}
