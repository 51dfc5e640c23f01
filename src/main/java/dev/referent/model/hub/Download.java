package dev.referent.model.hub;

import dev.referent.base.Hashes;
import dev.referent.base.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Brings one file into a blob, going on from what an earlier try left. The caller holds the blob's lock. */
record Download(HubRepository hub, RemoteFile file, Path partial, Duration stallLimit, Progress progress) {
    void into(Path blob) throws IOException, TransferException, InterruptedException {
        if (Files.isRegularFile(blob) && hasRightSize(blob)) {
            return;
        }
        Files.createDirectories(ModelCache.parent(partial));
        var retries = new Retries();
        long furthest = received();
        while (true) {
            try {
                transfer();
                verify();
                break;
            } catch (TransferException e) {
                // A poor line may break many times in a large file; only tries that get no further count.
                if (received() > furthest) {
                    furthest = received();
                    retries = new Retries();
                }
                retries.pauseOrThrow(e);
            }
        }
        long size = received();
        Files.move(partial, blob, StandardCopyOption.ATOMIC_MOVE);
        progress.update(task(), size, size, Progress.Unit.BYTES);
    }

    private void transfer() throws IOException, TransferException, InterruptedException {
        try (var out = FileChannel.open(partial, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (out.size() >= file.size().orElse(Long.MAX_VALUE)) {
                return;
            }
            checkRoom(file.size().orElse(0) - out.size());
            Reply reply = hub.read(file, out.size());
            try {
                seek(out, reply);
                copy(reply.body(), out);
            } finally {
                reply.body().cancel();
            }
            out.force(false);
        }
    }

    private void checkRoom(long needed) throws IOException {
        long free = partial.toFile().getUsableSpace();
        if (needed > free && partial.toFile().getTotalSpace() > 0) { // some mounts report no sizes at all
            throw new IOException("it needs " + (needed + 999_999) / 1_000_000 + " MB, and the disk has "
                    + free / 1_000_000 + " MB free");
        }
    }

    private static void seek(FileChannel out, Reply reply) throws IOException, TransferException {
        if (reply.header("Content-Range").orElse("").startsWith("bytes " + out.size() + "-")) {
            out.position(out.size());
            return;
        }
        out.truncate(0); // a server that ignores Range answers 200, from the first byte
        if (reply.status() != 200) {
            throw new TransferException("the server could not resume the download");
        }
    }

    private void copy(Body body, FileChannel out) throws IOException, TransferException, InterruptedException {
        long size = file.size().orElse(Long.MAX_VALUE);
        long done = out.position();
        while (done <= size) {
            if (file.size().isPresent() && done < size) { // the task ends only once the file is verified
                progress.update(task(), done, size, Progress.Unit.BYTES);
            }
            Optional<List<ByteBuffer>> next = body.next(stallLimit);
            if (next.isEmpty()) {
                return;
            }
            for (ByteBuffer bytes : next.get()) {
                while (bytes.hasRemaining()) {
                    done += out.write(bytes);
                }
            }
        }
    }

    private void verify() throws IOException, TransferException {
        if (received() < file.size().orElse(0)) {
            throw new TransferException("the download ended early");
        }
        boolean rightSize = hasRightSize(partial);
        if (!rightSize || (file.hasChecksum() && !sha256().equals(file.etag()))) {
            Files.delete(partial);
            throw new TransferException("it arrived with the wrong " + (rightSize ? "SHA-256" : "size"));
        }
    }

    private boolean hasRightSize(Path path) throws IOException {
        return file.size().isEmpty() || Files.size(path) == file.size().getAsLong();
    }

    private String sha256() throws IOException {
        MessageDigest digest = Hashes.sha256();
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = Files.newInputStream(partial)) {
            for (int n = in.read(buffer); n >= 0; n = in.read(buffer)) {
                digest.update(buffer, 0, n);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private long received() throws IOException {
        return Files.exists(partial) ? Files.size(partial) : 0;
    }

    private String task() {
        return "Downloading " + file.name();
    }
}
