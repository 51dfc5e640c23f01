package dev.referent.app.analyze;

import dev.referent.analysis.ExtraAnalysis;
import dev.referent.corpus.read.ReadOptions;
import dev.referent.metrics.ScoreSettings;
import dev.referent.model.EncoderSettings;
import dev.referent.model.Pooling;
import dev.referent.model.Precision;
import dev.referent.tensor.DeviceChoice;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What {@link AnalyzeJob} is to do: the flags of {@code analyze}, which docs/analyze.md describes.
 *
 * @param out the report's folder, which also holds the work until the report is written
 */
public record AnalyzeSettings(Input input, Source source, ScoreSettings scores, Extras extras, Path out) {

    /**
     * The records.
     *
     * @param corpus what the report calls them; null for their own name, or else the file's
     */
    public record Input(
            List<Path> files, ReadOptions options, @Nullable String corpus) {}

    /**
     * Where the vectors come from.
     *
     * @param models names on the hub, or folders
     * @param vectors a .npy file to score in place of any model
     */
    public record Source(List<String> models, @Nullable Path vectors, EncoderSettings encoder) {}

    /**
     * What the report has beyond the scores.
     *
     * @param templates null for the built-in prompts of consistency
     */
    public record Extras(
            Set<ExtraAnalysis> analyses,
            @Nullable Path fasttext,
            @Nullable Path templates,
            int patchMentions,
            boolean saveVectors) {
        public static final Extras NONE = new Extras(Set.of(), null, null, 200, false);
    }

    /** One file under one model, with every default. */
    public static AnalyzeSettings of(Path file, String model, Path out) {
        return new AnalyzeSettings(
                new Input(List.of(file), ReadOptions.parse(name -> List.of()), null),
                new Source(
                        List.of(model),
                        null,
                        new EncoderSettings(Pooling.LAST, Precision.FP32, DeviceChoice.AUTO, List.of())),
                ScoreSettings.DEFAULT,
                Extras.NONE,
                out);
    }
}
