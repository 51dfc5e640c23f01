package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** A command that has run to its end in this JVM. */
record Invocation(int status, String out, String err) {
    static Invocation of(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Invocation(status, out.toString(), err.toString());
    }

    Invocation succeeded() {
        assertThat(status).as(err).isZero();
        return this;
    }

    void failedWith(int expectedStatus, String... message) {
        assertThat(err).contains(message).doesNotContain("\tat ", "Exception");
        assertThat(status).isEqualTo(expectedStatus);
    }
}
