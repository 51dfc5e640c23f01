package dev.referent.model;

import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Progress;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.UserException;
import dev.referent.model.hub.ModelFiles;
import dev.referent.tensor.Backend;
import dev.referent.tensor.FloatFormat;
import dev.referent.tensor.Kernels;
import dev.referent.tensor.Lanes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;

/** A loaded model, which gives each mention a vector for each layer of its {@link Run}. Every method may block. */
public final class Encoder implements AutoCloseable {
    private final Run run;
    private final Kernels kernels;
    private final Weights weights;
    private final Transformer transformer;
    private final MentionTokenizer tokenizer;
    private final Lanes lanes;

    /** Work holds the read lock. Freeing native memory under it would crash the JVM. */
    private final ReadWriteLock lifetime = new ReentrantReadWriteLock();

    private boolean closed;

    /** Loads exactly this run on this backend, however slow the pair is. */
    Encoder(ModelFiles files, Run run, Backend backend, Progress progress) {
        Architecture architecture = Architecture.of(new ModelConfig(files));
        this.run = run;
        kernels = new Kernels(backend, run.precision() == Precision.BF16 ? FloatFormat.BF16 : FloatFormat.FP32);
        weights = new Weights(new Checkpoint(files, architecture.prefix()), kernels);
        tokenizer = new MentionTokenizer(files.require("tokenizer.json"), architecture.sizes(), run.pooling());
        try {
            transformer = new Transformer(architecture, weights, kernels, run.layers(), progress);
        } catch (RuntimeException e) {
            weights.close();
            tokenizer.close();
            throw e;
        }
        lanes = new Lanes(backend);
    }

    /**
     * The run that {@link #load} would give on this machine, from {@code config.json} alone. Only bf16 makes it start
     * the engine, to ask whether the hardware has that.
     *
     * @throws UserException if the model is not supported, or lacks one of the layers
     */
    public static Run describe(ModelFiles files, EncoderSettings settings) {
        Architecture.Sizes sizes = Architecture.of(new ModelConfig(files)).sizes();
        for (int layer : settings.layers()) {
            if (layer < 0 || layer > sizes.blocks()) {
                throw new UserException(files.name() + " has no layer " + layer + ". Pass --layers from 0 (the"
                        + " embeddings) to " + sizes.blocks() + ".");
            }
        }
        List<Integer> layers = settings.layers().isEmpty()
                ? IntStream.rangeClosed(0, sizes.blocks()).boxed().toList()
                : settings.layers();
        boolean bf16 = settings.precision() == Precision.BF16
                && Backend.choose(settings.device()).hasBf16();
        Precision precision = bf16 ? Precision.BF16 : Precision.FP32;
        return Run.of(files.name(), files.revision(), settings.pooling(), precision, layers, sizes.width());
    }

    /**
     * Loads the blocks that the layers need. On hardware without bf16 it uses fp32, and says so.
     *
     * @throws UserException if the model, its files or the device cannot be used
     */
    public static Encoder load(ModelFiles files, EncoderSettings settings, Progress progress) {
        Run run = describe(files, settings);
        if (run.precision() != settings.precision()) {
            progress.note("This processor has no bf16 arithmetic, so the model runs in fp32.");
        }
        return new Encoder(files, run, Backend.choose(settings.device()), progress);
    }

    public Run run() {
        return run;
    }

    /**
     * Finds the mentions' tokens. Any thread may call it, also during {@link #encode}.
     *
     * @throws BadRecordException if the sentence is too long, or a mention has no token
     */
    public Tokenized tokenize(Sentence sentence) throws BadRecordException {
        lifetime.readLock().lock();
        try {
            requireOpen();
            return tokenizer.tokenize(sentence);
        } finally {
            lifetime.readLock().unlock();
        }
    }

    /**
     * Each sentence's vectors, in the order given, laid out as [run's layers, mentions, width]. Takes any number of
     * sentences, and is fastest with a few thousand tokens or more. It uses every core, so call it from one thread.
     */
    public List<float[]> encode(List<Tokenized> sentences) {
        float[][] vectors = new float[sentences.size()][0];
        List<Runnable> tasks = new ArrayList<>();
        for (List<Integer> indices : BatchPlan.of(sentences, kernels.batchTokens(), lanes.count())) {
            tasks.add(() -> encodeBatch(sentences, indices, vectors));
        }
        lifetime.readLock().lock();
        try {
            requireOpen();
            lanes.run(tasks);
        } finally {
            lifetime.readLock().unlock();
        }
        return Arrays.asList(vectors);
    }

    /** Waits for calls that are under way, then frees the model. */
    @Override
    public void close() {
        lifetime.writeLock().lock();
        try {
            closed = true;
            lanes.close();
            weights.close();
            tokenizer.close();
        } finally {
            lifetime.writeLock().unlock();
        }
    }

    private void encodeBatch(List<Tokenized> sentences, List<Integer> indices, float[][] vectors) {
        Batch batch = new Batch(indices.stream().map(sentences::get).toList());
        List<float[]> states = transformer.mentionStates(batch);
        for (int i = 0; i < indices.size(); i++) {
            vectors[indices.get(i)] = batch.pool(i, states, run.width());
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the encoder is closed");
        }
    }
}
