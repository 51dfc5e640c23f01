package dev.referent.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.referent.Expected;
import dev.referent.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class AgreementTest {
    record Case(int[] gold, int[] cluster, double ari) {}

    @Test
    void theRandIndexIsScikitLearns() throws IOException {
        Case[] cases = Json.read(Files.readAllBytes(Expected.scores("ari.json")), Case[].class);
        assertThat(cases)
                .hasSizeGreaterThan(10)
                .allSatisfy(c ->
                        assertThat(Agreement.of(c.gold(), c.cluster()).ari()).isCloseTo(c.ari(), within(1e-12)));
    }

    @Test
    void purityCountsAClustersMajorityAndInversePurityItsOwnEntity() {
        // Cluster 0 holds entities {0, 1, 1}, cluster 1 holds {0, 1, 2}, and cluster 2 is empty.
        Agreement agreement = Agreement.of(new int[] {0, 1, 1, 0, 1, 2}, new int[] {0, 0, 0, 1, 1, 1});
        assertThat(agreement.purity()).isEqualTo(3 / 6.0);
        assertThat(agreement.inversePurity()).isEqualTo(2 / 6.0);
        assertThat(agreement.f1()).isCloseTo(0.4, within(1e-12));
        assertThat(agreement.localF1()).containsExactly(new double[] {4 / 7.0, 1 / 3.0, 0}, within(1e-12));
    }
}
