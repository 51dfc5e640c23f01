package dev.referent.cli;

import dev.referent.app.ServiceClient;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "delete", description = "Deletes records, or a whole corpus, from a running service.")
final class DeleteCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "ID", arity = "0..*", description = "The records to delete.")
    private List<String> ids = List.of();

    @Option(
            names = "--corpus",
            paramLabel = "NAME",
            required = true,
            converter = Converters.CorpusName.class,
            description = "Their corpus.")
    private String corpus;

    @Option(names = "--all", description = "Delete the whole corpus, under every run.")
    private boolean all;

    @Mixin
    private ServiceOptions serviceOptions;

    /** An empty list of ids from a script must not delete everything, so that takes a flag. */
    @Override
    public void run() {
        if (all != ids.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Pass either the ids of records, or --all.");
        }
        ServiceClient service = serviceOptions.client();
        String name = Texts.printable(Texts.quoted(corpus));
        if (!(all ? service.deleteCorpus(corpus) : service.deleteRecords(corpus, ids))) {
            throw new UserException("The service has no report of a corpus " + name
                    + ". The deletion holds for any records of it that were still on their way.");
        }
        spec.commandLine()
                .getOut()
                .println(
                        all
                                ? "Deleted the corpus " + name + "."
                                : "Sent " + Texts.count(ids.size(), "tombstone") + " to " + name + ".");
    }
}
