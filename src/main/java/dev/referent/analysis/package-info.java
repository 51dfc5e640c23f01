/**
 * What follows from a scored corpus: baselines, advice, the sweep, the linear probe and RSA.
 *
 * <p>Uses the packages from {@code base} to {@code scoring}.
 */
package dev.referent.analysis;
