import dev.referent.base.Json;
import dev.referent.base.Progress;
import dev.referent.model.Blueprint;
import dev.referent.model.hub.ModelFiles;
import dev.referent.model.train.Network;
import dev.referent.model.train.Objective;
import dev.referent.model.train.Trainer;
import dev.referent.model.train.TrainingExample;
import dev.referent.tensor.Backend;
import dev.referent.tensor.DeviceChoice;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Referent's side of train_step.py. Takes a step for each batch on standard input, and prints its seconds and its loss.
 *
 * <p>Arguments: the model, TOPIC or MLM, the number of topics, the learning rate.
 */
public final class TrainStep {
    public static void main(String[] args) throws IOException {
        Blueprint model = new Blueprint(ModelFiles.open(args[0], System.getenv(), Progress.SILENT));
        Network network = new Network(model, Objective.valueOf(args[1]), Integer.parseInt(args[2]));
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try (Trainer trainer = new Trainer(network, Backend.choose(DeviceChoice.CPU))) {
            trainer.initialise(false, 1);
            int step = 0;
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                List<TrainingExample> batch = List.of(Json.MAPPER.readValue(line, TrainingExample[].class));
                long start = System.nanoTime();
                double loss = trainer.step(batch, ++step, Double.parseDouble(args[3]), step);
                System.out.println((System.nanoTime() - start) / 1e9 + " " + loss);
            }
        }
    }
}
