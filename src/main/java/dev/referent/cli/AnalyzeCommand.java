package dev.referent.cli;

import dev.referent.analysis.Analysis;
import dev.referent.analysis.WordVectors;
import dev.referent.app.Leftovers;
import dev.referent.app.Lifetime;
import dev.referent.base.Hashes;
import dev.referent.base.Texts;
import dev.referent.base.UserException;
import dev.referent.corpus.CorpusFile;
import dev.referent.corpus.read.InputFiles;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.export.AnalysisFiles;
import dev.referent.export.AnalysisReport;
import dev.referent.export.Page;
import dev.referent.export.RejectedFile;
import dev.referent.export.ReportFolder;
import dev.referent.export.RunOutcome;
import dev.referent.export.VectorExport;
import dev.referent.scoring.Report;
import dev.referent.store.DataFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "analyze", description = "Scores files to the end, as one corpus, and writes a report.")
final class AnalyzeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = InputFiles.HELP)
    private List<Path> files;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            defaultValue = "referent-report",
            description = "Where the report goes, and the vectors while this runs. Default: ${DEFAULT-VALUE}.")
    private Path out;

    @Option(
            names = "--corpus",
            paramLabel = "NAME",
            converter = Converters.CorpusName.class,
            description = "What the report calls the corpus. Default: the records' own, or else the file's name.")
    private @Nullable String corpus;

    @Option(
            names = "--model",
            paramLabel = "NAME",
            description = RunOptions.MODEL_HELP + " Repeat it to compare models.")
    private List<String> models = new ArrayList<>();

    @Mixin
    private FormatOptions formats;

    @Mixin
    private RunOptions options;

    @Mixin
    private StudyOptions studyOptions;

    @Option(names = "--save-vectors", description = "Also write vectors.npy and records.jsonl.")
    private boolean saveVectors;

    @Option(
            names = "--vectors",
            paramLabel = "X.npy",
            description = "Score these vectors, [layers, mentions, width], instead of running a model.")
    private @Nullable Path vectors;

    @Option(names = "--strict", description = "Exit with 1 if any record is refused.")
    private boolean strict;

    @Override
    public Integer call() {
        if (vectors != null && !models.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "--vectors takes the place of --model. Pass one of them.");
        }
        ReadOptions readOptions = formats.read();
        InputFiles inputs = InputFiles.of(files, out);
        Leftovers.clear(out);
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        try (Lifetime lifetime = new Lifetime()) {
            DataFolder work = lifetime.own(DataFolder.temporary(out));
            CorpusFile input = scan(inputs, readOptions, work, terminal);
            // Before the encoding, so that a wrong file fails in seconds.
            WordVectors words = studyOptions.readWordVectors(input, terminal);
            List<RunOutcome> outcomes =
                    input.valid() == 0 ? List.of() : score(lifetime, work, input, inputs.corpus(), terminal);

            ReportFolder folder = new ReportFolder(out);
            AnalysisFiles results = new AnalysisFiles(folder);
            results.removeEarlierReport();
            RejectedFile rejected = RejectedFile.write(folder, input, outcomes);
            terminal.refusals(rejected.first(), rejected.count());
            if (outcomes.isEmpty() || outcomes.get(0).report().sentences() == 0) {
                throw new UserException("No record of " + input.name() + " is usable. " + rejected.path()
                        + " has each one and its cause.");
            }
            noteLeftOut(input, outcomes.get(0).report(), rejected, terminal);
            List<Path> earlierVectors = new ArrayList<>(results.savedVectors());
            for (int i = 0; saveVectors && i < outcomes.size(); i++) {
                String suffix = i == 0 ? "" : "-" + (i + 1);
                VectorExport.write(folder, outcomes.get(i).scored(), suffix);
                earlierVectors.remove(out.resolve("vectors" + suffix + ".npy"));
            }

            Analysis study = Analysis.of(
                    outcomes.stream().map(RunOutcome::scored).toList(), studyOptions.analyses(), words, terminal);
            Page page = Page.bundled().orElse(null);
            AnalysisReport report = AnalysisReport.of(
                    outcomes, study, studyOptions.provenance(input), fileWarnings(earlierVectors, page));
            new Summary(spec.commandLine().getOut()).print(report, results.write(report, study, page));
            return strict && rejected.count() > 0 ? 1 : 0;
        } finally {
            terminal.clear();
        }
    }

    /** Works on a copy: the input is read several times, and may be a pipe or be written to meanwhile. */
    private static CorpusFile scan(InputFiles inputs, ReadOptions options, DataFolder work, Terminal terminal) {
        Path copy = work.root().resolve("input");
        MessageDigest digest = Hashes.sha256();
        List<String> notes = new ArrayList<>();
        try (CorpusFile.Writer writer = new CorpusFile.Writer(copy)) {
            inputs.read(options, digest, writer, notes::add);
            notes.forEach(terminal::note);
            CorpusFile input = writer.file(inputs.name(), HexFormat.of().formatHex(digest.digest()), notes);
            if (input.lines() == 0) {
                throw inputs.empty();
            }
            return input;
        } catch (IOException e) {
            throw UserException.ofFile("write", copy, e);
        }
    }

    private List<RunOutcome> score(
            Lifetime lifetime, DataFolder work, CorpusFile input, String byName, Terminal terminal) {
        if (input.corpora().size() > 1) {
            terminal.note(input.name() + " names " + input.corpora().size() + " corpora. They are scored as one.");
        }
        String name = corpus != null
                ? corpus
                : input.corpora().size() == 1 ? input.corpora().first() : byName;
        StudyOptions.Questions questions = studyOptions.questions();
        if (vectors != null) {
            return List.of(new VectorsJob(lifetime, work, input, name, terminal)
                    .run(vectors, options, questions.patchMentions() > 0));
        }
        return new EncodingJob(lifetime, work, input, name, terminal)
                .run(models.isEmpty() ? List.of(RunOptions.DEFAULT_MODEL) : models, options, questions, saveVectors);
    }

    private List<String> fileWarnings(List<Path> earlierVectors, @Nullable Page page) {
        List<String> warnings = new ArrayList<>();
        for (Path saved : earlierVectors) {
            if (vectors == null
                    || !saved.toAbsolutePath()
                            .normalize()
                            .equals(vectors.toAbsolutePath().normalize())) {
                warnings.add(saved.getFileName() + " and its records in the report's folder are from an earlier run.");
            }
        }
        if (page == null) {
            warnings.add("There is no report.html, because referent was built without its web pages (-Dui.skip).");
        }
        return warnings;
    }

    private static void noteLeftOut(CorpusFile input, Report report, RejectedFile rejected, Terminal terminal) {
        if (rejected.count() > 0) {
            terminal.note("Refused " + Texts.count(rejected.count(), "record") + "; see " + rejected.path() + ".");
        }
        long repeats = input.lines() - report.sentences() - report.rejected();
        if (repeats > 0) {
            terminal.note(Texts.count(repeats, "record repeats", "records repeat")
                    + " an earlier one or its id. The last record of each id counts.");
        }
    }
}
