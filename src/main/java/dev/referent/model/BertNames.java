package dev.referent.model;

/** What a block's weights are called in the BERT family. Each name follows {@code block}, its number and a dot. */
public record BertNames(
        String block,
        String query,
        String key,
        String value,
        String output,
        String attentionNorm,
        String up,
        String down,
        String mlpNorm) {}
