package dev.referent.cli;

import dev.referent.corpus.Json;
import dev.referent.corpus.Progress;
import dev.referent.corpus.UserException;
import dev.referent.report.ReportFolder;
import dev.referent.report.StudyFile;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Writes a study's result as JSON and as a page, and sends it to a service if asked to. */
final class StudyOutput {
    private static final String ROUTE = "/api/studies";
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @Option(
            names = "--publish",
            paramLabel = "URL",
            converter = Address.class,
            description = "Also send the result to a running service, such as http://127.0.0.1:8080.")
    private @Nullable String service;

    /** A wrong address is found before the work, and not after it. */
    static final class Address implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            String base = (text.contains("://") ? text : "http://" + text).replaceAll("(/|#.*)+$", "");
            try {
                HttpRequest.newBuilder(URI.create(base + ROUTE));
                return base;
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException("'" + text + "' is not an address like http://127.0.0.1:8080");
            }
        }
    }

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
            Optional<String> failure = publish(service, file);
            if (failure.isPresent()) {
                throw new UserException("Cannot publish to " + service + ": " + failure.get()
                        + " The result is saved, and the same command will send it without doing the work again.");
            }
            progress.note("Published to " + service + ".");
        }
    }

    private static Optional<String> publish(String service, StudyFile file) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(service + ROUTE))
                .timeout(PATIENCE)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(file)))
                .build();
        try {
            HttpResponse<String> response = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(PATIENCE)
                    .build()
                    .send(request, HttpResponse.BodyHandlers.ofString());
            return complaint(response);
        } catch (IOException e) {
            return Optional.of("no referent answers there. Start one with ./referent serve.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of("the command was stopped.");
        }
    }

    private static Optional<String> complaint(HttpResponse<String> response) {
        String stranger = "it answered " + response.statusCode() + ", and does not look like referent.";
        try {
            String error = Json.MAPPER.readTree(response.body()).path("error").asText(stranger);
            return response.statusCode() / 100 == 2 ? Optional.empty() : Optional.of(error);
        } catch (IOException e) {
            return Optional.of(stranger);
        }
    }
}
