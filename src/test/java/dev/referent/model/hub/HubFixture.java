package dev.referent.model.hub;

import dev.referent.base.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A mock hub, an empty HF_HOME, and a record of what the user is told. */
@Timeout(60)
abstract class HubFixture implements Progress {
    record Update(String task, long done, long total, Unit unit) {}

    final MockHub hub = new MockHub();
    final Map<String, String> env = new HashMap<>();
    final List<String> notes = new CopyOnWriteArrayList<>();
    final List<Update> updates = new CopyOnWriteArrayList<>();

    @TempDir
    Path home;

    @BeforeEach
    void pointAtTheMock() {
        env.put("HF_HOME", home.toString());
        env.put("HF_ENDPOINT", hub.address());
    }

    @AfterEach
    void stopTheMock() {
        hub.close();
    }

    ModelFiles open() {
        return ModelFiles.open(MockHub.MODEL, env, this);
    }

    /** Opens the model and gets every file that a loader needs. */
    ModelFiles load() {
        ModelFiles files = open();
        files.require("tokenizer.json");
        files.require(MockHub.WEIGHTS);
        return files;
    }

    Process loadInAnotherProcess() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var builder =
                new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), OtherProcess.class.getName());
        builder.environment().clear();
        builder.environment().putAll(env);
        return builder.start();
    }

    Path cached(String path) {
        return home.resolve("hub/models--acme--tiny").resolve(path);
    }

    @Override
    public void update(String task, long done, long total, Unit unit) {
        updates.add(new Update(task, done, total, unit));
    }

    @Override
    public void note(String message) {
        notes.add(message);
    }

    static final class OtherProcess {
        public static void main(String[] args) {
            ModelFiles.open(MockHub.MODEL, System.getenv(), Progress.SILENT).require(MockHub.WEIGHTS);
        }
    }
}
