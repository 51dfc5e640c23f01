package dev.referent.corpus;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class LineReaderTest {
    private static List<Line> read(byte[] bytes) throws IOException {
        List<Line> lines = new ArrayList<>();
        try (LineReader reader = new LineReader(new ByteArrayInputStream(bytes))) {
            for (Line line = reader.next(); line != null; line = reader.next()) {
                lines.add(line);
            }
        }
        return lines;
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (GZIPOutputStream zipped = new GZIPOutputStream(out)) {
            zipped.write(bytes);
        }
        return out.toByteArray();
    }

    @Test
    void howAFileWasSavedChangesNeitherItsLinesNorTheirNumbers() throws IOException {
        for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            for (String mark : charset.equals(UTF_8) ? List.of("", "\uFEFF") : List.of("\uFEFF")) {
                for (String ending : List.of("\n", "\r\n", "\r")) {
                    byte[] file = (mark + String.join(ending, "{é🎉}", "", " \t", "{\u2028}")).getBytes(charset);
                    for (byte[] saved : List.of(file, gzip(file))) {
                        assertThat(read(saved))
                                .map(line -> line.number() + " " + new String(line.bytes(), UTF_8))
                                .containsExactly("1 {é🎉}", "4 {\u2028}");
                    }
                }
            }
        }
    }

    @Test
    void anOversizedLineBecomesAStubAndTheNextIsRead() throws IOException {
        List<Line> lines = read(("x".repeat(1_000_000) + "\n" + "y".repeat(Limits.RECORD_BYTES)).getBytes(UTF_8));
        assertThat(lines).map(Line::oversized).containsExactly(true, false);
        assertThat(lines.get(0).bytes()).hasSize(1024);
        assertThatThrownBy(lines.get(0)::parse).hasMessageContaining("1000000 bytes");
    }

    @Test
    void aFileNamesItsCorpus() {
        assertThat(List.of("news.jsonl", "news.v2.JSONL.gz", "news", ".jsonl"))
                .map(CorpusNames::ofFile)
                .containsExactly("news", "news.v2", "news", "default");
    }
}
