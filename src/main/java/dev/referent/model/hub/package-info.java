/**
 * A model's files, from a folder or from the Hugging Face hub through the cache that Python's tools share.
 *
 * <p>Knows nothing of tensors or architectures. Of referent it uses only {@code base}.
 */
package dev.referent.model.hub;
