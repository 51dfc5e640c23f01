package dev.referent.scoring.layer;

/** One layer's scores over the last {@code mentions} arrivals. */
public record LiveScores(int layer, int mentions, double purity, double inversePurity, double f1) {}
