import dev.referent.base.Json;
import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import dev.referent.metrics.Evaluation;
import dev.referent.metrics.Folds;
import dev.referent.metrics.ScoreSettings;
import dev.referent.model.Pooling;
import dev.referent.model.Precision;
import dev.referent.model.Run;
import dev.referent.scoring.CorpusScorer;
import dev.referent.store.Version;
import dev.referent.tensor.Torch;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The product's side of scale.py. It feeds a real aggregate with a seeded corpus of one mention a sentence, then obeys
 * a command on each line of its input, and answers each with a line of JSON.
 */
public final class Scale {
    private static final int LEAST_MENTIONS = 5;
    private static final int ARRIVALS = 2_000;

    /**
     * @param separation the spread of the entities' means in their best direction, where a mention's noise is 1
     * @param decay in direction i that spread falls as i to the power of minus this
     * @param tail the spread of the logarithm of a mention's noise; 0 makes the noise normal
     */
    public record Shape(
            int mentions,
            int entities,
            int width,
            int layers,
            double separation,
            double decay,
            double tail,
            boolean heldOut) {}

    private final Shape shape;
    private final CorpusScorer aggregate;
    private final int[] gold;
    private final double[] spread;
    private long sent;

    private Scale(Path folder, Shape shape) {
        this.shape = shape;
        List<Integer> layers = IntStream.range(0, shape.layers()).boxed().toList();
        Run run = Run.of("seeded", "", Pooling.LAST, Precision.FP32, layers, shape.width());
        // Every sentence is of one document, so folds by document are one fold, and nothing is held out.
        Folds folds = shape.heldOut() ? Folds.SENTENCE : Folds.DOCUMENT;
        aggregate = new CorpusScorer(folder, "scale", run, new ScoreSettings(LEAST_MENTIONS, 20, folds, null));
        gold = entities(shape);
        spread = IntStream.rangeClosed(1, shape.width())
                .mapToDouble(i -> shape.separation() * Math.pow(i, -shape.decay()))
                .toArray();
    }

    public static void main(String[] args) throws IOException {
        Torch.useOneCore(); // as the service's aggregator does
        Path folder = Path.of(args[0]);
        Scale scale = new Scale(folder, Json.MAPPER.readValue(args[1], Shape.class));
        Files.writeString(folder.resolve("gold.json"), Json.text(scale.gold));
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String command = commands.readLine(); command != null; command = commands.readLine()) {
            System.out.println(Json.text(
                    switch (command) {
                        case "load" -> scale.send(scale.gold.length);
                        case "arrive" -> scale.arrive();
                        case "refresh" -> scale.refresh();
                        case "heap" -> heap();
                        default -> throw new IllegalArgumentException("unknown command: " + command);
                    }));
        }
        scale.aggregate.close();
    }

    /** Sends the next sentences. Making them up is not timed. */
    private Map<String, Double> send(int count) {
        long nanos = 0;
        for (int i = 0; i < count; i++) {
            nanos += send(sent, "s" + sent, null);
        }
        return Map.of("perSecond", count / (nanos / 1e9));
    }

    /** Once there are scores, each arrival is also assigned for the live score. */
    private Map<String, Double> arrive() {
        return send(ARRIVALS);
    }

    /** A correction that changes no vector makes everything stale, the labels included. Every layer is scored. */
    private Map<String, Double> refresh() {
        send(0, "s0", "correction " + sent);
        long start = System.nanoTime();
        double busy = processorSeconds();
        while (aggregate.refreshOneLayer()) {}
        double seconds = (System.nanoTime() - start) / 1e9;
        Evaluation evaluation = aggregate.scored().layers().get(0).evaluation();
        return Map.of("seconds", seconds, "busy", processorSeconds() - busy, "f1", evaluation.agreement().f1());
    }

    /** Of every thread, the garbage collector's and the compiler's too. */
    private static double processorSeconds() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }

    private static Map<String, Double> heap() {
        System.gc();
        return Map.of("mb", ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6);
    }

    private long send(long mention, String id, String topic) {
        int entity = gold[(int) (mention % gold.length)];
        SplittableRandom random = new SplittableRandom(mention);
        String form = form(entity, random);
        List<Mention> mentions = List.of(new Mention(0, form.length(), "Q" + entity));
        Sentence sentence = new Sentence(id, null, form + " is in sentence " + id, mentions, topic, "all", null);
        float[] vectors = vectors(entity, random);
        long start = System.nanoTime();
        aggregate.accept(new Version(sent, 0, sent++), 0, sentence, vectors);
        return System.nanoTime() - start;
    }

    /** Three forms of the entity's own, and one that it shares with three other entities. */
    private static String form(int entity, SplittableRandom random) {
        int which = random.nextInt(4);
        return which == 3 ? "Shared " + entity / 4 : "Name " + entity + " of somewhere".substring(0, 6 * which);
    }

    /** Like hidden states, they lie far from zero, with correlated columns of unlike scales. Layers are alike. */
    private float[] vectors(int entity, SplittableRandom random) {
        SplittableRandom means = new SplittableRandom(-1L - entity);
        double noise = Math.exp(shape.tail() * (random.nextGaussian() - shape.tail()));
        float[] vectors = new float[shape.layers() * shape.width()];
        double value = 0;
        for (int i = 0; i < shape.width(); i++) {
            value = 0.5 * value + spread[i] * means.nextGaussian() + noise * random.nextGaussian();
            vectors[i] = (float) ((1 + i % 7) * (10 + value));
        }
        for (int layer = 1; layer < shape.layers(); layer++) {
            System.arraycopy(vectors, 0, vectors, layer * shape.width(), shape.width());
        }
        return vectors;
    }

    /** Each mention's entity, shuffled. Each has the least that is scored, and Zipf's law shares out the rest. */
    private static int[] entities(Shape shape) {
        double[] shares = IntStream.rangeClosed(1, shape.entities()).mapToDouble(rank -> 1.0 / rank).toArray();
        Arrays.parallelPrefix(shares, Double::sum);
        SplittableRandom random = new SplittableRandom(1);
        int[] gold = new int[shape.mentions()];
        for (int i = 0; i < gold.length; i++) {
            int found = Arrays.binarySearch(shares, random.nextDouble(shares[shares.length - 1]));
            int place = random.nextInt(i + 1);
            gold[i] = gold[place];
            gold[place] = i < LEAST_MENTIONS * shape.entities() ? i / LEAST_MENTIONS : Math.max(found, -found - 1);
        }
        return gold;
    }
}
