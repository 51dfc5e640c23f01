/**
 * The commands, and the one place where the parts are wired together.
 *
 * <p>May use every package; none uses it.
 */
package dev.referent.cli;
