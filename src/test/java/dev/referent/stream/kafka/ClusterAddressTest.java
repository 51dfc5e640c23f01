package dev.referent.stream.kafka;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.referent.base.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterAddressTest {
    @Test
    void aClientThatCannotBeMadeBlamesTheFlagThatIsWrong(@TempDir Path folder) throws IOException {
        assertThatThrownBy(() -> new Cluster("127.0.0.1", ClientSettings.NONE, Topics.DEFAULT))
                .hasMessageContaining("--bootstrap-servers takes HOST:PORT");
        Path file = Files.writeString(folder.resolve("client.properties"), "security.protocol=bootstrap");
        ClientSettings wrong = ClientSettings.read(file, Progress.SILENT);
        assertThatThrownBy(() -> new Cluster("127.0.0.1:9092", wrong, Topics.DEFAULT))
                .hasMessageContaining("cannot use --kafka-config");
    }
}
