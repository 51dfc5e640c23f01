/**
 * Trains a model of the BERT family, one batch at a time: its forward pass on a tape, its heads, its masks, and the
 * folder that transformers loads. What to train on and for how long is {@code study.finetune}'s business.
 */
package dev.referent.model.train;
