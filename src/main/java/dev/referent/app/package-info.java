/**
 * The jobs and their wiring, which is also the Java API. {@link dev.referent.app.analyze.AnalyzeJob} scores files in one
 * process, and {@link dev.referent.app.Service} runs the same steps as verticles.
 *
 * <p>May use every package but {@code cli}, and prints nothing.
 */
package dev.referent.app;
