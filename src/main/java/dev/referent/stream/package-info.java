/**
 * What the verticles share: the messages on the topics, and the loop that drives a consumer.
 *
 * <p>This package and those in it use everything but {@code web} and {@code cli}.
 */
package dev.referent.stream;
