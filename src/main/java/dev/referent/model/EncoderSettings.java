package dev.referent.model;

import dev.referent.model.hub.ModelFiles;
import dev.referent.tensor.DeviceChoice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks of an encoder.
 *
 * @param layers empty for all; kept in ascending order, each once
 * @param tagger finds the mentions of records that arrive without any
 */
public record EncoderSettings(
        Pooling pooling,
        Precision precision,
        DeviceChoice device,
        List<Integer> layers,
        @Nullable ModelFiles tagger) {
    public EncoderSettings {
        layers = layers.stream().distinct().sorted().toList();
    }

    public EncoderSettings(Pooling pooling, Precision precision, DeviceChoice device, List<Integer> layers) {
        this(pooling, precision, device, layers, null);
    }

    public EncoderSettings withTagger(ModelFiles files) {
        return new EncoderSettings(pooling, precision, device, layers, files);
    }
}
