package dev.referent.model.train;

/** The mean cross-entropy and the share of right answers, over texts or over masked tokens. */
public record Score(double loss, double accuracy) {}
