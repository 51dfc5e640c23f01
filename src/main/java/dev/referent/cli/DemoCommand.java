package dev.referent.cli;

import dev.referent.app.KafkaSettings;
import dev.referent.app.Lifetime;
import dev.referent.app.Service;
import dev.referent.corpus.Line;
import dev.referent.corpus.LineReader;
import dev.referent.store.DataFolder;
import dev.referent.store.Disk;
import dev.referent.stream.SentenceSender;
import dev.referent.web.Endpoint;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Starts everything, and streams a bundled, model-labelled sample. Keeps nothing.")
final class DemoCommand implements Callable<Integer> {
    private static final String SAMPLE = "sample.jsonl";

    /** These go at once. They hold enough mentions of two entities for the first scores. */
    private static final int HEAD_START = 10;

    /** Less than a service keeps free, since the temporary folder is often small. */
    private static final long RESERVE_BYTES = 64 * Disk.MB;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--port",
            paramLabel = "N",
            converter = Converters.Port.class,
            description = "The dashboard's port on loopback; 0 takes any. Default: ${DEFAULT-VALUE}.")
    private int port = ServeCommand.DEFAULT_PORT;

    @Option(
            names = "--rate",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "Sentences a second. Default: ${DEFAULT-VALUE}.")
    private int rate = 4;

    @Option(names = "--model", paramLabel = "NAME", description = RunOptions.MODEL_HELP)
    private String model = RunOptions.DEFAULT_MODEL;

    @Mixin
    private RunOptions options;

    @Mixin
    private ConsistencyOptions consistency;

    @Override
    public Integer call() throws IOException {
        Service.Plan plan = new Service.Plan(
                EnumSet.allOf(Service.Role.class),
                KafkaSettings.EMBEDDED,
                Endpoint.loopback(port),
                RESERVE_BYTES,
                model,
                options.encoder(),
                options.scores(),
                consistency.words());
        PrintWriter out = spec.commandLine().getOut();
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        terminal.note("Starting Kafka and " + model + " ...");
        try (Lifetime lifetime = new Lifetime()) {
            Service service = Service.start(
                    lifetime,
                    plan,
                    () -> DataFolder.temporary(Path.of(System.getProperty("java.io.tmpdir"))),
                    terminal);
            out.println("Open " + service.url() + " to watch the scores. Ctrl-C stops the demo.");
            stream(service.pipeline().sender(), lifetime);
            out.println("The sample is sent. To add your own file: ./referent ingest FILE --url " + service.url());
            lifetime.awaitEnd();
        }
        return 0;
    }

    private void stream(SentenceSender sender, Lifetime lifetime) throws IOException {
        SentenceSender.Delivery delivery =
                sender.begin(new SentenceSender.Source(SAMPLE, "sample", false), SentenceSender.Check.NONE);
        try (LineReader lines = new LineReader(Objects.requireNonNull(DemoCommand.class.getResourceAsStream(SAMPLE)))) {
            for (Line line = lines.next(); line != null; line = lines.next()) {
                if (line.number() > HEAD_START) {
                    lifetime.pause(1000 / rate);
                }
                delivery.send(line);
            }
        }
        delivery.finish();
    }
}
