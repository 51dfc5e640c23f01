package dev.referent.model;

import static dev.referent.model.Pooling.LAST;
import static dev.referent.model.Pooling.MEAN;
import static dev.referent.model.Precision.BF16;
import static dev.referent.model.Precision.FP32;
import static dev.referent.model.Precision.INT8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.base.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunTest {
    private static final Run RUN = Run.of("gpt2", "abc", LAST, FP32, List.of(0, 6), 768);

    @Test
    void aRunSurvivesJsonWithItsSettingsInLowerCase() {
        assertThat(Json.text(RUN)).contains("\"pooling\":\"last\"", "\"precision\":\"fp32\"");
        assertThat(Json.read(Json.bytes(RUN), Run.class)).isEqualTo(RUN);
    }

    /** Stored vectors are keyed by the id. The expected one is from {@code sha256sum}. */
    @Test
    void theIdIsTheSameInEveryRelease() {
        assertThat(RUN.id()).isEqualTo("1eba8548ffcf");
    }

    @Test
    void everyFieldChangesTheId() {
        assertThat(List.of(
                        RUN,
                        Run.of("gpt2a", "bc", LAST, FP32, List.of(0, 6), 768),
                        Run.of("gpt2", "abd", LAST, FP32, List.of(0, 6), 768),
                        Run.of("gpt2", "abc", MEAN, FP32, List.of(0, 6), 768),
                        Run.of("gpt2", "abc", LAST, BF16, List.of(0, 6), 768),
                        Run.of("gpt2", "abc", LAST, INT8, List.of(0, 6), 768),
                        Run.of("gpt2", "abc", LAST, FP32, List.of(6), 768),
                        Run.of("gpt2", "abc", LAST, FP32, List.of(0, 6), 32)))
                .extracting(Run::id)
                .doesNotHaveDuplicates();
    }
}
