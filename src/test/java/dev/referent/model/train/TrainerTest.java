package dev.referent.model.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.referent.base.Json;
import dev.referent.base.Progress;
import dev.referent.model.Blueprint;
import dev.referent.model.SafetensorsFile;
import dev.referent.model.hub.ModelFiles;
import dev.referent.tensor.Backend;
import dev.referent.tensor.DeviceChoice;
import dev.referent.tensor.Parameters.Slot;
import dev.referent.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Against transformers and PyTorch, in {@code make_training_fixtures.py}. */
class TrainerTest {
    private static final Path RESOURCES = Path.of("src/test/resources");
    private static final SafetensorsFile TENSORS =
            new SafetensorsFile(RESOURCES.resolve("expected/training.safetensors"));
    private static final int WHOLE = 1000;

    /** @param sizes of each parameter's gradient, up to the zeros at its end */
    record Case(
            List<TrainingExample> batch,
            List<String> drawn,
            Map<String, Integer> sizes,
            List<Double> rates,
            List<Double> losses,
            List<Float> lastPosition,
            double dropoutMean,
            double dropoutDeviation) {}

    static Stream<String> cases() {
        return Stream.of("bert", "distilbert", "roberta", "xlm-roberta")
                .flatMap(family -> Stream.of(family + "/topic", family + "/mlm"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theLossAndEveryGradientAreThoseOfTransformers(String name) throws IOException {
        Case expected = expected(name);
        // The portable kernels pad as they do on a GPU, and 20 tokens cut the batch into parts.
        for (Backend backend : Stream.of(
                        Backend.CPU_PORTABLE, Backend.choose(DeviceChoice.CPU), Backend.choose(DeviceChoice.AUTO))
                .distinct()
                .toList()) {
            for (int partTokens : new int[] {WHOLE, 20}) {
                try (Trainer trainer = trainer(name, backend, partTokens)) {
                    assertThat(trainer.differentiate(
                                    expected.batch(), trainer.dropout().off()))
                            .isCloseTo(expected.losses().get(0), within(1e-5));
                    assertThat(trainer.parameters().slots())
                            .extracting(slot -> slot.shape().name())
                            .containsExactlyInAnyOrderElementsOf(
                                    expected.sizes().keySet());
                    expected.sizes().forEach((weight, size) -> {
                        float[] ours =
                                trainer.parameters().get(weight).gradient().floats();
                        try (Tensor stored = TENSORS.read(name + "/gradient/" + weight, size)) {
                            float[] theirs = Arrays.copyOf(stored.floats(), ours.length);
                            double worst = IntStream.range(0, ours.length)
                                    .mapToDouble(i -> Math.abs(ours[i] - theirs[i]))
                                    .max()
                                    .orElseThrow();
                            assertThat(worst).as("%s on %s", weight, backend).isLessThan(1e-5);
                        }
                    });
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void clippedStepsOfAdamWFollowPyTorch(String name) throws IOException {
        Case expected = expected(name);
        try (Trainer trainer = trainer(name, Backend.choose(DeviceChoice.AUTO), WHOLE)) {
            for (int step = 1; step <= expected.rates().size(); step++) {
                assertThat(trainer.differentiate(
                                expected.batch(), trainer.dropout().off()))
                        .as("before step %d", step)
                        .isCloseTo(expected.losses().get(step - 1), within(1e-4));
                trainer.update(step, expected.rates().get(step - 1));
            }
            // No text reaches this row, so it has only decayed, by 1.2e-4 of itself.
            float[] positions =
                    slot(trainer, "position_embeddings.weight").value().floats();
            for (int i = 0; i < 32; i++) {
                assertThat(positions[positions.length - 32 + i])
                        .isCloseTo(expected.lastPosition().get(i), within(1e-6f));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bert/topic", "distilbert/topic", "roberta/topic"})
    void dropoutShakesTheLossAsMuchAsInTransformers(String name) throws IOException {
        Case expected = expected(name);
        try (Trainer trainer = trainer(name, Backend.CPU_PORTABLE, WHOLE)) {
            double[] losses = IntStream.range(0, 100)
                    .mapToDouble(seed -> trainer.differentiate(
                            expected.batch(), trainer.dropout().seeded(seed)))
                    .toArray();
            double mean = Arrays.stream(losses).average().orElseThrow();
            double deviation = Math.sqrt(Arrays.stream(losses)
                            .map(loss -> (loss - mean) * (loss - mean))
                            .sum()
                    / 99);
            // Three standard errors each.
            assertThat(mean).isCloseTo(expected.dropoutMean(), within(0.34 * expected.dropoutDeviation()));
            assertThat(deviation / expected.dropoutDeviation()).isBetween(0.76, 1.24);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bert/mlm", "roberta/topic"})
    void withDropoutTheGradientIsTheSlopeOfTheLoss(String name) throws IOException {
        List<TrainingExample> batch = expected(name).batch();
        for (String weight :
                List.of("word_embeddings.weight", "0.attention.self.key.weight", "2.attention.self.value.weight")) {
            try (Trainer trainer = trainer(name, Backend.CPU_PORTABLE, WHOLE)) {
                trainer.differentiate(batch, trainer.dropout().seeded(1));
                Slot slot = slot(trainer, weight);
                float[] start = slot.value().floats();
                float[] gradient =
                        trainer.parameters().get(slot.shape().name()).gradient().floats();
                double length = Math.sqrt(IntStream.range(0, start.length)
                        .mapToDouble(i -> gradient[i] * gradient[i])
                        .sum());
                double slope = 0;
                for (double reach : new double[] {0.02, -0.02}) {
                    float[] moved = start.clone();
                    IntStream.range(0, moved.length).forEach(i -> moved[i] += (float) (reach * gradient[i] / length));
                    try (Tensor values = Tensor.of(moved, slot.shape().array())) {
                        slot.set(values);
                    }
                    slope += trainer.differentiate(batch, trainer.dropout().seeded(1)) / (2 * reach);
                }
                assertThat(slope / length).as(weight).isCloseTo(1, within(0.01));
            }
        }
    }

    private static Trainer trainer(String name, Backend backend, int partTokens) throws IOException {
        String[] parts = name.split("/", 2);
        ModelFiles files =
                ModelFiles.open(RESOURCES.resolve("models/tiny-" + parts[0]).toString(), Map.of(), Progress.SILENT);
        Network network = new Network(new Blueprint(files), Objective.valueOf(parts[1].toUpperCase(Locale.ROOT)), 3);
        Trainer trainer = new Trainer(network, backend, partTokens);
        trainer.initialise(false, 1);
        List<String> drawn = expected(name).drawn();
        for (Slot slot : trainer.parameters().slots()) {
            if (drawn.contains(slot.shape().name())) {
                try (Tensor start = TENSORS.read(
                        name + "/start/" + slot.shape().name(), slot.shape().array())) {
                    slot.set(start);
                }
            }
        }
        return trainer;
    }

    private static Slot slot(Trainer trainer, String ending) {
        return trainer.parameters().slots().stream()
                .filter(slot -> slot.shape().name().endsWith(ending))
                .findFirst()
                .orElseThrow();
    }

    private static Case expected(String name) throws IOException {
        return Objects.requireNonNull(Json.MAPPER
                .readValue(
                        RESOURCES.resolve("expected/training.json").toFile(), new TypeReference<Map<String, Case>>() {})
                .get(name));
    }
}
