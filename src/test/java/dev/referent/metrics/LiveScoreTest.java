package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.tensor.Matrix;
import org.junit.jupiter.api.Test;

class LiveScoreTest {
    private static float[] at(float x) {
        return new float[] {x};
    }

    /** Entity a lies at 0 and b at 10, and the projection changes nothing. */
    private static LiveScore fitted() {
        Moments moments = new Moments(at(0));
        moments.add("a", at(0));
        moments.add("b", at(10));
        LiveScore live = new LiveScore();
        live.refit(new Projection(new double[1], new Matrix(1, 1, new double[] {1})), moments);
        return live;
    }

    @Test
    void thereIsNoScoreBeforeTheFirstProjection() {
        LiveScore live = new LiveScore();
        live.observe("a", at(1));
        assertThat(live.agreement()).isEmpty();
    }

    @Test
    void centroidsFollowEachMentionBetweenRefits() {
        LiveScore live = fitted();
        live.observe("a", at(6)); // nearer to b
        live.update("a", at(6), 1);
        live.observe("a", at(6)); // a's centroid is now at 3
        assertThat(live.agreement().orElseThrow().inversePurity()).isEqualTo(0.5);
    }

    @Test
    void onlyTheLastThousandAssignmentsCount() {
        LiveScore live = fitted();
        for (int i = 0; i < 1250; i++) {
            live.observe("a", at(i < 500 ? 9 : 1));
        }
        assertThat(live.size()).isEqualTo(1000);
        assertThat(live.agreement().orElseThrow().inversePurity()).isEqualTo(0.75);
    }
}
