/**
 * {@code referent install cuda}: takes libtorch and NVIDIA's libraries out of their Python wheels, which are zip files.
 *
 * <p>Loads none of them: {@code tensor} finds the installed folder.
 */
package dev.referent.app.install;
