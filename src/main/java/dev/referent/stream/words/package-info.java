/** Carries prompts from the aggregators to a run's model, and its first words back. */
package dev.referent.stream.words;
