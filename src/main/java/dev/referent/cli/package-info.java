/** Flags and terminal output. Each command turns its flags into a job of {@code app}, and prints the result. */
package dev.referent.cli;
