package dev.referent.cli;

import dev.referent.app.KafkaSettings;
import dev.referent.app.Lifetime;
import dev.referent.app.ServiceClient;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.corpus.read.InputFiles;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.store.Disk;
import dev.referent.stream.SentenceSender;
import dev.referent.stream.kafka.Cluster;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(name = "ingest", description = "Sends files to a running service, or straight to its Kafka cluster.")
final class IngestCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = InputFiles.HELP)
    private List<Path> files;

    @Option(
            names = "--corpus",
            paramLabel = "NAME",
            converter = Converters.CorpusName.class,
            description = "The corpus of every record. Default: a record's own, or else its file's or folder's name.")
    private @Nullable String corpus;

    @Mixin
    private ServiceOptions serviceOptions;

    @Mixin
    private KafkaOptions kafkaOptions;

    @Mixin
    private FormatOptions formats;

    @Option(names = "--strict", description = "Exit with 1 if any record is refused.")
    private boolean strict;

    @Override
    public Integer call() {
        ParseResult passed = spec.commandLine().getParseResult();
        if (passed.hasMatchedOption("--url") && passed.hasMatchedOption("--bootstrap-servers")) {
            throw new ParameterException(spec.commandLine(), "Pass --url or --bootstrap-servers, not both.");
        }
        ReadOptions options = formats.read();
        InputFiles inputs = InputFiles.of(files, null);
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        if (passed.hasMatchedOption("--url") || !kafkaOptions.isGiven()) {
            ServiceClient service = serviceOptions.client();
            return send(inputs, terminal, (in, source) -> service.upload(in, source, formats.given()));
        }
        KafkaSettings kafka = kafkaOptions.read(null, terminal);
        try (Lifetime lifetime = new Lifetime()) {
            Cluster cluster = kafka.connect(Objects.requireNonNull(kafka.servers()), lifetime, terminal);
            SentenceSender sender = lifetime.own(new SentenceSender(cluster, Disk.UNWATCHED));
            return send(
                    inputs,
                    terminal,
                    (in, source) -> sender.send(in, source, options, Long.MAX_VALUE, SentenceSender.Check.NONE));
        }
    }

    /** The service, or the cluster. */
    @FunctionalInterface
    private interface Target {
        SentenceSender.Receipt send(InputStream file, SentenceSender.Source source) throws IOException;
    }

    private int send(InputFiles inputs, Terminal terminal, Target target) {
        long accepted = 0;
        long rejected = 0;
        for (InputFiles.Input file : inputs.files()) {
            SentenceSender.Source source =
                    new SentenceSender.Source(file.name(), corpus != null ? corpus : file.corpus(), corpus == null);
            try (PushbackInputStream in = new PushbackInputStream(file.open())) {
                int first = in.read();
                if (first >= 0) { // the service refuses an empty body, and one empty file must not stop a folder
                    in.unread(first);
                    SentenceSender.Receipt receipt = target.send(in, source);
                    print(file.name(), receipt, terminal);
                    accepted += receipt.accepted();
                    rejected += receipt.rejected();
                }
            } catch (IOException e) {
                throw UserException.ofFile("read", file.path(), e);
            }
        }
        if (accepted + rejected == 0) {
            throw inputs.empty();
        }
        return accepted == 0 || (strict && rejected > 0) ? 1 : 0;
    }

    private void print(String file, SentenceSender.Receipt receipt, Terminal terminal) {
        InputFiles.describe(file, receipt.format(), receipt.notes()).forEach(terminal::note);
        terminal.refusals(receipt.refusals(), receipt.rejected());
        String refused = " Refused " + receipt.rejected() + "; they go to the topic of dead letters.";
        spec.commandLine()
                .getOut()
                .println("Sent " + Texts.count(receipt.accepted(), "record") + " from " + Texts.printable(file) + "."
                        + (receipt.rejected() == 0 ? "" : refused));
    }
}
