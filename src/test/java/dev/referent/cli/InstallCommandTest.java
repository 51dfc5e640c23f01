package dev.referent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The install itself is tested in {@code app.install}, away from the user's cache. */
class InstallCommandTest {
    @Test
    void theHelpNamesTheCardsTheDriverAndTheSource() {
        assertThat(Invocation.of("install", "--help").succeeded().out().replaceAll("\\s+", " "))
                .contains("compute capability 5.0 to 9.0", "driver 525 or newer", "download.pytorch.org", "--remove");
    }

    @Test
    void anythingButCudaIsAWrongCall() {
        Invocation.of("install", "rocm").failedWith(2, "Only cuda can be installed");
    }
}
