package dev.referent.cli;

import dev.referent.Expected;
import dev.referent.corpus.Progress;
import dev.referent.metrics.ScoreSettings;
import dev.referent.model.EncoderSettings;
import dev.referent.model.Pooling;
import dev.referent.model.Precision;
import dev.referent.store.DataFolder;
import dev.referent.study.words.Templates;
import dev.referent.study.words.Words;
import dev.referent.tensor.DeviceChoice;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** {@code serve} with the tiny model, in this JVM. */
record Running(Lifetime lifetime, Service service) implements AutoCloseable {

    /** Every role, on an embedded broker. */
    static Running on(Path data, int port) {
        return with(data, port, null, Service.Role.values());
    }

    static Running with(Path data, int port, String bootstrapServers, Service.Role... roles) {
        EncoderSettings encoder = new EncoderSettings(Pooling.LAST, Precision.FP32, DeviceChoice.CPU, List.of());
        Service.Plan plan = new Service.Plan(
                Set.of(roles),
                bootstrapServers,
                0,
                port,
                Expected.TINY_MODEL,
                encoder,
                ScoreSettings.DEFAULT,
                Words.with(Templates.BUILT_IN));
        Lifetime lifetime = new Lifetime();
        try {
            return new Running(lifetime, Service.start(lifetime, plan, () -> DataFolder.open(data), Progress.SILENT));
        } catch (RuntimeException e) {
            lifetime.close();
            throw e;
        }
    }

    Api api() {
        return new Api(service.url());
    }

    String kafka() {
        return service.pipeline().bootstrapServers();
    }

    @Override
    public void close() {
        lifetime.close();
    }
}
