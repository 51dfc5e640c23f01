package dev.referent.web;

import dev.referent.metrics.ScoreSettings;
import dev.referent.model.Run;
import dev.referent.stream.SentenceSender;
import dev.referent.stream.aggregator.Aggregates;
import dev.referent.stream.monitor.Monitor;
import org.jspecify.annotations.Nullable;

/**
 * What the routes stand on.
 *
 * @param run that of this process's encoder, if it has one
 * @param check that encoder's test of a sentence, so that an upload's answer lists those refusals too
 * @param aggregates those of this process's aggregator, if it has one
 */
public record Backend(
        Monitor monitor,
        SentenceSender sender,
        ScoreSettings settings,
        @Nullable Run run,
        SentenceSender.Check check,
        @Nullable Aggregates aggregates) {}
