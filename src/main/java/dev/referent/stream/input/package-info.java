/** {@code --input-topic}: carries the messages of a user's own topic over to {@code referent.sentences}. */
package dev.referent.stream.input;
