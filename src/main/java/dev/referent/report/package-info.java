/**
 * What the user is handed: reports as JSON, CSV and HTML.
 *
 * <p>Uses every package from {@code corpus} to {@code study}. Knows no Kafka and no Vert.x.
 */
package dev.referent.report;
