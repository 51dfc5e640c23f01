import dev.referent.base.Json;
import dev.referent.base.Progress;
import dev.referent.consistency.TwoWayQuestion;
import dev.referent.model.Encoder;
import dev.referent.model.EncoderSettings;
import dev.referent.model.Patchscope;
import dev.referent.model.Pooling;
import dev.referent.model.Precision;
import dev.referent.model.hub.ModelFiles;
import dev.referent.tensor.DeviceChoice;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Referent's side of decoding.py: with a model's name it answers a request, and without one it prints the question. */
public final class Decode {
    /** What comes on standard input. */
    public record Request(List<String> prompts, List<Patchscope.Question> questions) {}

    private Decode() {}

    public static void main(String[] args) throws IOException {
        if (args.length == 0) {
            System.out.println(Json.text(List.of(TwoWayQuestion.prefix(), new TwoWayQuestion("San Diego", "San Francisco").rest())));
            return;
        }
        Request request = Json.read(System.in.readAllBytes(), Request.class);
        ModelFiles files = ModelFiles.open(args[0], System.getenv(), Progress.SILENT);
        EncoderSettings settings = new EncoderSettings(Pooling.LAST, Precision.FP32, DeviceChoice.CPU, List.of());
        try (Encoder encoder = Encoder.load(files, settings, Progress.SILENT);
                Patchscope scope = encoder.decoder().patchscope(TwoWayQuestion.prefix(), TwoWayQuestion.ANSWERS)) {
            System.out.println(Json.text(Map.of(
                    "words", encoder.decoder().firstWords(request.prompts()),
                    "logits", scope.logits(request.questions()))));
        }
    }
}
