/**
 * Fine-tuning as an experiment: the split of the texts, the schedule, a run for each seed with early stopping, and the
 * folder from which an interrupted run goes on. The steps themselves are {@code model.train}'s.
 */
package dev.referent.entityuse.finetune;
