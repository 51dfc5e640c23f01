package dev.referent.model;

import dev.referent.tensor.DeviceChoice;
import java.util.List;

/**
 * What the user asks of an encoder.
 *
 * @param layers empty for all; kept in ascending order, each once
 */
public record EncoderSettings(Pooling pooling, Precision precision, DeviceChoice device, List<Integer> layers) {
    public EncoderSettings {
        layers = layers.stream().distinct().sorted().toList();
    }
}
