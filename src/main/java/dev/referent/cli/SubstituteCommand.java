package dev.referent.cli;

import dev.referent.entityuse.Ensemble;
import dev.referent.entityuse.StudyContext;
import dev.referent.entityuse.finetune.Splits;
import dev.referent.entityuse.substitution.SubstitutionResult;
import dev.referent.entityuse.substitution.SubstitutionStudy;
import dev.referent.entityuse.substitution.Targets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "substitute", description = "Shows how a classifier or a masked LM fares when the names change.")
final class SubstituteCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Ensembles models;

    @Option(
            names = "--topic",
            paramLabel = "TOPIC=LABEL",
            description = "What a classifier calls a topic of the file, as in 1=World. Repeat it for each.")
    private Map<String, String> labels = new LinkedHashMap<>();

    @Option(names = "--ignore-topics", description = "Hold a classifier to its own answers for the original texts.")
    private boolean ignoreTopics;

    @Mixin
    private SubstitutionOptions options;

    @Mixin
    private StudyFiles files;

    @Override
    public Integer call() {
        Terminal terminal = new Terminal(spec.commandLine().getErr());
        TextInput input = files.read(terminal);
        List<Ensemble> ensembles = models.open(terminal);
        StudyContext workshop = files.workshop(terminal);
        workshop.memo().create();
        List<Splits> splits = ensembles.stream()
                .map(Ensemble::folder)
                .filter(Objects::nonNull)
                .map(Splits::read)
                .toList();
        SubstitutionStudy study = options.study(input, splits, new Targets(labels, ignoreTopics), workshop);
        study.check(ensembles);
        new Forecast(workshop.compute())
                .add("substitute", study.taggingOperations() + study.operations(ensembles))
                .tellTotal(terminal);
        SubstitutionResult result = study.run(ensembles);
        StudyTables.print(result, spec.commandLine().getOut());
        files.write("substitute", input, result, terminal);
        return files.exitStatus(input);
    }
}
