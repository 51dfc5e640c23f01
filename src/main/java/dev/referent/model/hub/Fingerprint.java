package dev.referent.model.hub;

import dev.referent.base.Hashes;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder's revision: a hash of its configuration, tokenizer and weights that takes milliseconds at any size. */
final class Fingerprint {
    private static final Pattern COUNTED = Pattern.compile("config\\.json|tokenizer.*|vocab\\..*|merges\\.txt"
            + "|(special_tokens_map|added_tokens)\\.json|.*\\.safetensors(\\.index\\.json)?");
    private static final int SAMPLES = 4096;
    private static final int SAMPLE_BYTES = 1024;
    private static final long WHOLE_BYTES = 16 << 20;

    private Fingerprint() {}

    /** Forty hexadecimal digits, like a commit. */
    static String of(Path folder) throws IOException {
        MessageDigest digest = Hashes.sha256();
        for (String name : counted(folder)) {
            try (var file = new RandomAccessFile(folder.resolve(name).toFile(), "r")) {
                digest.update((name + "\n" + file.length() + "\n").getBytes(StandardCharsets.UTF_8));
                add(file, digest);
            }
        }
        return HexFormat.of().formatHex(digest.digest(), 0, 20);
    }

    static List<String> counted(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            Stream<String> names = files.map(f -> f.getFileName().toString()).filter(COUNTED.asMatchPredicate());
            return Stream.concat(names, Stream.of("onnx/tokenizer.json"))
                    .filter(name -> Files.isRegularFile(folder.resolve(name)))
                    .sorted()
                    .toList();
        }
    }

    private static void add(RandomAccessFile file, MessageDigest digest) throws IOException {
        long size = file.length();
        if (size <= WHOLE_BYTES) {
            byte[] whole = new byte[(int) size];
            file.readFully(whole);
            digest.update(whole);
            return;
        }
        // Evenly spaced, from the first byte to the last: GPT-2 gets one every 130 kB, so several in each matrix.
        byte[] sample = new byte[SAMPLE_BYTES];
        for (int i = 0; i < SAMPLES; i++) {
            file.seek((size - SAMPLE_BYTES) * i / (SAMPLES - 1));
            file.readFully(sample);
            digest.update(sample);
        }
    }
}
