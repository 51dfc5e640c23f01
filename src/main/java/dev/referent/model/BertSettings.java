package dev.referent.model;

import dev.referent.tensor.Activation;

/**
 * The shape of a model of the BERT family.
 *
 * @param tokenTypes 0 without that table
 */
public record BertSettings(
        int blocks, int width, int heads, int inner, Activation activation, double epsilon, int tokenTypes) {}
