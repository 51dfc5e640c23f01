package dev.referent.cli;

import dev.referent.web.Token;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** No flag takes the token itself, since every user of a machine can read a command line. */
final class TokenOption {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "Holds the service's token. Default: the variable " + Token.VARIABLE + ".")
    private @Nullable Path file;

    @Nullable
    Token read() {
        return Token.find(file, Environment.of(spec).get(Token.VARIABLE));
    }
}
