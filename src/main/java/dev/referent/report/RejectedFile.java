package dev.referent.report;

import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.CorpusFile;
import dev.referent.corpus.Line;
import dev.referent.corpus.Refusal;
import dev.referent.corpus.SentenceParser;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * {@code rejected.jsonl}: each refused line with its cause, in the file's order.
 *
 * @param first the first few, for the terminal
 */
public record RejectedFile(Path path, long count, List<Refusal> first) {
    private static final int KEPT = 100;

    /** @param record the line itself, or its first kilobyte where it is past the limit */
    private record Entry(String file, long line, @Nullable String id, String reason, String record) {}

    /** Lists the lines that do not parse, and those that any of the runs refused. */
    public static RejectedFile write(ReportFolder folder, CorpusFile input, List<Outcome> outcomes) {
        Map<Long, String> byRuns = new HashMap<>();
        for (Outcome outcome : outcomes) {
            String model = outcomes.size() > 1 ? " (" + outcome.report().model() + ")" : "";
            for (Refusal refusal : outcome.scored().store().refusals(Integer.MAX_VALUE)) {
                byRuns.putIfAbsent(refusal.line(), refusal.reason() + model);
            }
        }
        List<Refusal> first = new ArrayList<>();
        AtomicLong count = new AtomicLong();
        Path path = folder.writeText(
                "rejected.jsonl",
                out -> input.forEachLine(line -> {
                    String reason = reason(line, byRuns);
                    if (reason != null) {
                        String id = SentenceParser.identify(line.bytes()).id();
                        String record = new String(line.bytes(), StandardCharsets.UTF_8);
                        ReportFolder.writeLine(out, new Entry(input.name(), line.number(), id, reason, record));
                        if (count.getAndIncrement() < KEPT) {
                            first.add(Refusal.inFile(input.name(), line.number(), id, reason));
                        }
                    }
                }));
        return new RejectedFile(path, count.get(), first);
    }

    private static @Nullable String reason(Line line, Map<Long, String> byRuns) {
        try {
            line.parse();
            return byRuns.get(line.number());
        } catch (BadRecordException e) {
            return e.reason();
        }
    }
}
