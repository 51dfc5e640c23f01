package dev.referent.model;

import dev.referent.corpus.Hashes;
import dev.referent.corpus.Json;
import java.util.List;

/**
 * Everything that decides a mention's vectors.
 *
 * @param id twelve hexadecimal digits of a hash of the other fields
 * @param precision what the encoder really uses, which may not be what was asked for
 * @param layers 0 is the embedding output, and L the output of block L
 */
public record Run(
        String id,
        String model,
        String revision,
        Pooling pooling,
        Precision precision,
        List<Integer> layers,
        int width) {
    public Run {
        layers = List.copyOf(layers);
    }

    public static Run of(
            String model, String revision, Pooling pooling, Precision precision, List<Integer> layers, int width) {
        String id = Hashes.hex(Json.bytes(List.of(model, revision, pooling, precision, layers, width)), 12);
        return new Run(id, model, revision, pooling, precision, layers, width);
    }
}
