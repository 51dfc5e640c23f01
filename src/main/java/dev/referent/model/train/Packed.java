package dev.referent.model.train;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/** Examples that pass through the model together, longest first, their tokens in one row each and without padding. */
record Packed(List<TrainingExample> examples) {
    /** Cuts a batch into the fewest parts of about {@code mostTokens} or less, and of about equal size. */
    static List<Packed> parts(List<TrainingExample> batch, int mostTokens) {
        long total = batch.stream().mapToLong(example -> example.ids().length).sum();
        long share = total / ((total + mostTokens - 1) / mostTokens);
        List<TrainingExample> sorted = batch.stream()
                .sorted(Comparator.comparingInt(example -> -example.ids().length))
                .toList();
        List<Packed> parts = new ArrayList<>();
        int first = 0;
        long tokens = 0;
        for (int i = 0; i < sorted.size(); i++) {
            tokens += sorted.get(i).ids().length;
            if (tokens >= share || i == sorted.size() - 1) {
                parts.add(new Packed(sorted.subList(first, i + 1)));
                first = i + 1;
                tokens = 0;
            }
        }
        return parts;
    }

    long[] ids() {
        return examples.stream()
                .flatMapToInt(example -> Arrays.stream(example.ids()))
                .asLongStream()
                .toArray();
    }

    /** Each token's place in its example. */
    long[] positions() {
        return examples.stream()
                .flatMapToLong(example -> LongStream.range(0, example.ids().length))
                .toArray();
    }

    int[] lengths() {
        return examples.stream().mapToInt(example -> example.ids().length).toArray();
    }

    /** How many places of each example are asked about. */
    int[] asked() {
        return examples.stream().mapToInt(example -> example.places().length).toArray();
    }

    long[] askedRows() {
        LongStream.Builder rows = LongStream.builder();
        long start = 0;
        for (TrainingExample example : examples) {
            for (int place : example.places()) {
                rows.add(start + place);
            }
            start += example.ids().length;
        }
        return rows.build().toArray();
    }

    long[] targets() {
        return examples.stream()
                .flatMapToInt(example -> Arrays.stream(example.targets()))
                .asLongStream()
                .toArray();
    }
}
