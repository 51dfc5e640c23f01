package dev.referent.cli;

import java.util.List;
import picocli.CommandLine;

/** The commands that ask whether a model uses entities. */
final class StudyCommands {
    private static final List<Class<?>> ALL = List.of(
            StudyCommand.class, TagCommand.class, FinetuneCommand.class, SubstituteCommand.class, ProbeCommand.class);

    private StudyCommands() {}

    static CommandLine addTo(CommandLine main) {
        ALL.forEach(main::addSubcommand);
        return main;
    }
}
