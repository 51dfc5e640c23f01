import dev.referent.base.Json;
import dev.referent.base.Progress;
import dev.referent.model.Compute;
import dev.referent.model.ModelSpec;
import dev.referent.model.Precision;
import dev.referent.model.Task;
import dev.referent.model.TaskModel;
import dev.referent.model.TextTokenizer;
import dev.referent.model.Tokenized;
import dev.referent.model.hub.ModelFiles;
import dev.referent.tensor.DeviceChoice;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * For {@code heads.py}: takes MODEL, RECORDS and OUT, and writes for each record a classifier's logits, or a masked LM's
 * at the text's first token, as big-endian float32.
 */
public final class Logits {
    private Logits() {}

    public static void main(String[] args) throws IOException {
        ModelFiles files = ModelFiles.open(args[0], System.getenv(), Progress.SILENT);
        boolean masked = ModelSpec.of(files).task() == Task.MASKED_LM;
        try (TextTokenizer tokenizer = new TextTokenizer(files);
                TaskModel model = TaskModel.load(files, new Compute(DeviceChoice.AUTO, Precision.FP32), Progress.SILENT)) {
            List<Tokenized> texts = new ArrayList<>();
            for (String line : Files.readAllLines(Path.of(args[1]))) {
                long[] ids = tokenizer.read(Json.MAPPER.readTree(line).get("text").asText()).ids();
                texts.add(masked ? tokenizer.marking(ids, new int[] {0}) : tokenizer.whole(ids));
            }
            float[] logits = model.logits(model.states(texts));
            ByteBuffer bytes = ByteBuffer.allocate(logits.length * Float.BYTES);
            bytes.asFloatBuffer().put(logits);
            Files.write(Path.of(args[2]), bytes.array());
        }
    }
}
