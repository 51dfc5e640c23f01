/**
 * What the user is handed: reports as JSON, CSV and HTML, and saved vectors.
 *
 * <p>Uses the packages from {@code base} to {@code entityuse}. Knows no Kafka and no Vert.x.
 */
package dev.referent.export;
