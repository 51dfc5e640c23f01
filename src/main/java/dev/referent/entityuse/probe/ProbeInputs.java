package dev.referent.entityuse.probe;

import dev.referent.metrics.TagProbe;
import java.util.Arrays;

/** What a probe reads of the words' vectors. */
final class ProbeInputs {
    private ProbeInputs() {}

    /**
     * Standardises the vectors in place, and gives each a constant column that is as long as the rest together.
     *
     * <p>Most words are O, so centred vectors need a large bias. Adam moves each weight by about its rate, and a plain
     * bias would not get there: the probe would find up to three times as many mentions as there are.
     */
    static void prepare(float[][] vectors) {
        TagProbe.standardise(vectors);
        int width = vectors[0].length;
        for (int word = 0; word < vectors.length; word++) {
            vectors[word] = Arrays.copyOf(vectors[word], width + 1);
            vectors[word][width] = (float) Math.sqrt(width);
        }
    }
}
