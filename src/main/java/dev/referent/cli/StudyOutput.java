package dev.referent.cli;

import dev.referent.app.ServiceClient;
import dev.referent.base.Progress;
import dev.referent.base.UserException;
import dev.referent.export.ReportFolder;
import dev.referent.export.StudyFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Writes a study's result as JSON and as a page, and sends it to a service if asked to. */
final class StudyOutput {
    @Option(
            names = "--publish",
            paramLabel = "URL",
            converter = Converters.ServiceUrl.class,
            description = "Also send the result to a running service, such as http://127.0.0.1:8080.")
    private @Nullable URI service;

    @Mixin
    private TokenOption token;

    /** Writes {@code KIND.json} and {@code KIND.html}. They stay if the service cannot be reached. */
    void write(Path folder, String kind, String corpus, StudyFile.Origin origin, Object result, Progress progress) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw UserException.ofFile("create", folder, e);
        }
        StudyFile file = new StudyFile(kind, corpus, origin, result);
        ReportFolder out = new ReportFolder(folder);
        Path json = out.writeJson(kind + ".json", file);
        Optional<Path> page =
                StudyFile.page().map(template -> out.writeText(kind + ".html", to -> to.write(template.render(file))));
        progress.note(
                "Wrote " + json + page.map(path -> " and " + path + ".").orElse(". This build has no web pages."));
        if (service != null) {
            try {
                new ServiceClient(service, token.read()).publish(file);
            } catch (UserException e) {
                throw new UserException(
                        "Cannot publish. " + e.getMessage()
                                + " The result is saved, and the same command will send it without doing the work again.",
                        e);
            }
            progress.note("Published to " + service + ".");
        }
    }
}
