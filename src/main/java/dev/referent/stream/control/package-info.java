/** {@code referent.control}: what users decide about a corpus, and what aggregators ask of encoders. */
package dev.referent.stream.control;
