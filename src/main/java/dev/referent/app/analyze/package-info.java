/** The driver of {@code analyze}: from files to a report in one process, with no broker and no port. */
package dev.referent.app.analyze;
