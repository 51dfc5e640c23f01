/**
 * libtorch through DJL: the engine, devices, tensors, the kernels that models are built from, and linear algebra.
 *
 * <p>Kernels are short TorchScript methods, in the resources beside this package. Uses only {@code base}.
 */
package dev.referent.tensor;
