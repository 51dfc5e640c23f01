/** Kafka itself: the embedded broker, the topics and the clients, as the files in {@code kafka/} define them. */
package dev.referent.stream.kafka;
