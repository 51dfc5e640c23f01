package dev.referent.metrics;

/** A score with its 95% interval. */
public record Interval(double value, double low, double high) {}
