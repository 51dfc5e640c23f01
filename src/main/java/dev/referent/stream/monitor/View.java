package dev.referent.stream.monitor;

import dev.referent.report.Report;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The whole pipeline at one moment.
 *
 * @param reports each with {@code settled} worked out for this moment
 * @param aggregated whether the reports cover all the embeddings
 */
public record View(List<Report> reports, Status status, boolean aggregated) {

    /**
     * How the encoders are doing.
     *
     * @param problem why the runs are unknown, if they are
     */
    public record Status(long time, @Nullable String problem, List<RunStatus> runs) {}

    /**
     * One run's encoders.
     *
     * @param run its id
     * @param lag the records that wait for them
     */
    public record RunStatus(String run, long lag, double sentencesPerSecond) {}

    /** Whether all the input has come through that run, so that a corpus without a report has no record. */
    public boolean drained(String runId) {
        return aggregated && run(runId).filter(run -> run.lag() == 0).isPresent();
    }

    public Optional<RunStatus> run(String id) {
        return status.runs().stream().filter(run -> run.run().equals(id)).findFirst();
    }
}
