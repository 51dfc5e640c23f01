package dev.referent.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.base.Progress;
import dev.referent.tensor.Matrix;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimilaritiesTest {
    @Test
    void mentionsAreMatchedByKeyAndThoseOfOneSideLeftOut() {
        Similarities matrix = Similarities.of(
                List.of(
                        line("one", List.of("a", "b", "c", "x"), 0, 1, 3, 50),
                        line("same", List.of("y", "c", "a", "b"), -9, 6, 0, 2),
                        line("other", List.of("a", "b", "c"), 0, 2, 3),
                        line("apart", List.of("p", "q", "r"), 0, 2, 3)),
                Progress.SILENT,
                "");

        // The pairs ab, bc and ac rank 1, 2, 3 and 2, 1, 3, so Spearman is 1 - 6 * 2 / (3 * 8).
        assertThat(matrix.values().get(0)).containsExactly(1.0, 1.0, 0.5, null);
        assertThat(matrix.values().get(2)).containsExactly(0.5, 0.5, 1.0, null);
    }

    private static Similarities.Representation line(String label, List<String> keys, double... places) {
        return new Similarities.Representation(label, keys, new Matrix(places.length, 1, places));
    }
}
