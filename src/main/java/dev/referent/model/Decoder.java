package dev.referent.model;

import dev.referent.base.BackgroundThreads;
import dev.referent.base.Progress;
import dev.referent.base.UserException;
import dev.referent.tensor.Backend;
import dev.referent.tensor.BatchExecutor;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What a loaded causal model says next. Any thread may call it, and every method may block. It has lanes of its own, which
 * give way to the encoder's, so that sentences never wait for its batches.
 */
public final class Decoder {
    private final Run run;
    private final LanguageModel model;
    private final UseGuard usage;
    private final BatchExecutor lanes;

    /** Attention here grows with the square of a batch, so batches stay small on a GPU too. */
    private final BatchLimit limit;

    Decoder(Run run, LanguageModel model, UseGuard usage, Progress progress) {
        this.run = run;
        this.model = model;
        this.usage = usage;
        lanes = new BatchExecutor(model.kernels().backend());
        limit = new BatchLimit(model.kernels().backend() == Backend.CUDA ? 2048 : 512, progress);
    }

    /** Why the other methods cannot be used, to follow a colon; empty if they can. */
    public Optional<String> problem() {
        return run.whyNoWords()
                .or(() -> model.hasHead()
                        ? Optional.empty()
                        : Optional.of(run.model() + " was saved without its lm_head. Use the whole model, as"
                                + " AutoModelForCausalLM saves it."));
    }

    /** The first word of each prompt's greedy continuation; the empty string where none came within 8 tokens. */
    public List<String> firstWords(List<String> prompts) {
        return inBatches(prompts, model::prompt, (unused, tokens) -> FirstWords.of(model, tokens));
    }

    /**
     * Reads a prefix whose last token is to be patched. The caller closes the result.
     *
     * @param answers such as " A" and " B", which differ in their last token alone
     * @throws UserException if the model cannot take such questions; the message follows a colon
     */
    public Patchscope patchscope(String prefix, List<String> answers) {
        return whileLoaded(() -> new Patchscope(this, model, prefix, answers));
    }

    /** Tokenizes the inputs, hands runs of them to the lanes, and joins the results in order. */
    <I, O> List<O> inBatches(
            List<I> inputs, Function<I, long[]> tokenizer, BiFunction<List<I>, List<long[]>, List<O>> work) {
        return whileLoaded(() -> {
            List<long[]> tokens = inputs.stream().map(tokenizer).toList();
            IntSummaryStatistics lengths =
                    tokens.stream().mapToInt(ids -> ids.length).summaryStatistics();
            List<List<O>> results = new ArrayList<>();
            limit.run(lengths.getSum(), lengths.getMax(), batchTokens -> {
                results.clear();
                List<Runnable> tasks = new ArrayList<>();
                for (int next = 0; next < inputs.size(); ) {
                    int from = next;
                    int to = batchEnd(tokens, from, batchTokens);
                    List<O> result = new ArrayList<>();
                    results.add(result);
                    tasks.add(() -> {
                        BackgroundThreads.giveWay();
                        result.addAll(work.apply(inputs.subList(from, to), tokens.subList(from, to)));
                    });
                    next = to;
                }
                lanes.runInLanes(tasks);
            });
            return results.stream().flatMap(List::stream).toList();
        });
    }

    void close() {
        lanes.close();
    }

    /** A batch has one input at least. */
    private static int batchEnd(List<long[]> tokens, int from, int batchTokens) {
        int end = from + 1;
        int size = tokens.get(from).length;
        while (end < tokens.size() && size + tokens.get(end).length <= batchTokens) {
            size += tokens.get(end++).length;
        }
        return end;
    }

    private <T> T whileLoaded(UseGuard.Work<T, RuntimeException> work) {
        problem().ifPresent(reason -> {
            throw new UserException(reason);
        });
        return usage.during(work);
    }
}
