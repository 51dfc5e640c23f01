package dev.referent.tensor;

/** Mixes the values of the tokens that each row may see. It holds the layout of one batch, on the device. */
@FunctionalInterface
public interface Attention {
    /** Takes [rows, heads x head width] each, and gives the shape of the queries. Blocks are numbered from 0. */
    Tensor mix(int block, Heads heads, Tensor queries, Tensor keys, Tensor values);
}
