package dev.referent.cli;

import dev.referent.corpus.LineReader;
import dev.referent.corpus.Texts;
import dev.referent.corpus.UserException;
import dev.referent.stream.SentenceSender;
import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.Ports;
import dev.referent.stream.kafka.Topics;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "ingest", description = "Sends a file to a running service, or straight to its Kafka cluster.")
final class IngestCommand implements Callable<Integer> {
    private static final String DEFAULT_URL = "http://" + Ports.LOOPBACK + ":" + ServeCommand.DEFAULT_PORT;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = Inputs.HELP)
    private Path file;

    @Option(
            names = "--corpus",
            paramLabel = "NAME",
            converter = Converters.CorpusName.class,
            description = "The corpus of every record. Default: a record's own, or else the file's name.")
    private @Nullable String corpus;

    @Option(names = "--url", paramLabel = "URL", description = "The service. Default: " + DEFAULT_URL + ".")
    private @Nullable String url;

    @Option(names = "--bootstrap-servers", paramLabel = "HOST:PORT", description = "A cluster, instead of --url.")
    private @Nullable String bootstrapServers;

    @Option(names = "--strict", description = "Exit with 1 if any record is refused.")
    private boolean strict;

    @Override
    public Integer call() throws InterruptedException {
        if (url != null && bootstrapServers != null) {
            throw new ParameterException(spec.commandLine(), "Pass --url or --bootstrap-servers, not both.");
        }
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        SentenceSender.Receipt receipt = send(terminal);
        if (receipt.accepted() + receipt.rejected() == 0) {
            throw Inputs.empty(Inputs.name(file));
        }
        terminal.refusals(receipt.refusals(), receipt.rejected());
        spec.commandLine()
                .getOut()
                .println("Sent " + Texts.count(receipt.accepted(), "record") + " from "
                        + Texts.printable(Inputs.name(file)) + "."
                        + (receipt.rejected() == 0
                                ? ""
                                : " Refused " + receipt.rejected() + "; they go to the topic " + Topics.DEAD_LETTERS
                                        + "."));
        return receipt.accepted() == 0 || (strict && receipt.rejected() > 0) ? 1 : 0;
    }

    private SentenceSender.Receipt send(Terminal terminal) throws InterruptedException {
        SentenceSender.Source source = new SentenceSender.Source(
                Inputs.name(file), corpus != null ? corpus : Inputs.corpus(file), corpus == null);
        try (InputStream in = Inputs.open(file)) {
            if (bootstrapServers == null) {
                return ServiceClient.upload(url == null ? DEFAULT_URL : url, in, source);
            }
            try (Cluster cluster = new Cluster(bootstrapServers)) {
                Topics.ensure(cluster, terminal);
                try (SentenceSender sender = new SentenceSender(cluster)) {
                    return sender.send(new LineReader(in), source, SentenceSender.Check.NONE);
                }
            }
        } catch (IOException e) {
            throw UserException.ofFile("read", file, e);
        }
    }
}
