package dev.referent.app.install;

import dev.referent.base.AtomicFiles;
import dev.referent.base.Hashes;
import dev.referent.base.Json;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * A zip file, and the files to take out of it. Only these are unpacked, so no name in the zip becomes a path.
 *
 * @param otherNames of wheels that wrap the same contents in other metadata. They have no pin of their own, so the pins
 *     of the contents are what vouches for them.
 */
record Wheel(Pin file, List<String> otherNames, List<Pin> contents) {
    /** The one content that a file may have. */
    record Pin(String name, long size, String sha256) {
        /** Files get their names only once they are checked, so the size is enough to know one again. */
        boolean isIn(Path folder) {
            return folder.resolve(name).toFile().length() == size;
        }
    }

    /** torch 2.7.1 and the wheels of NVIDIA that its libraries link to, the largest first. */
    static List<Wheel> ofCudaBuild() {
        try (InputStream in = Objects.requireNonNull(Wheel.class.getResourceAsStream("cuda-wheels.json"))) {
            return List.of(Json.read(in.readAllBytes(), Wheel[].class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The pinned name first. */
    List<String> names() {
        return Stream.concat(Stream.of(file.name()), otherNames.stream()).toList();
    }

    /** The name under which a package index lists it. */
    String project() {
        return file.name().substring(0, file.name().indexOf('-')).replace('_', '-');
    }

    long unpackedSize() {
        return contents.stream().mapToLong(Pin::size).sum();
    }

    boolean isUnpackedIn(Path folder) {
        return contents.stream().allMatch(pin -> pin.isIn(folder));
    }

    /**
     * @param onBytes told of each further run of bytes
     * @throws ZipException if the archive does not hold what is pinned
     */
    void unpack(Path archive, Path folder, LongConsumer onBytes) throws IOException {
        try (var zip = new ZipFile(archive.toFile())) {
            for (Pin pin : contents) {
                ZipEntry entry = zip.getEntry(pin.name());
                if (entry == null) {
                    throw new ZipException("it has no " + pin.name());
                }
                Path target = folder.resolve(pin.name());
                Files.createDirectories(target.getParent());
                try (InputStream in = zip.getInputStream(entry)) {
                    AtomicFiles.replaceDurably(target, draft -> copy(in, draft, pin, onBytes));
                }
            }
        } catch (EOFException e) {
            throw new ZipException("it ends early");
        }
    }

    private static void copy(InputStream in, Path draft, Pin pin, LongConsumer onBytes) throws IOException {
        MessageDigest digest = Hashes.sha256();
        try (OutputStream out = new DigestOutputStream(Files.newOutputStream(draft), digest)) {
            byte[] buffer = new byte[1 << 18];
            long written = 0;
            int count;
            // Stops soon after the pinned size, so that a wrong file cannot fill the disk.
            while (written <= pin.size() && (count = in.readNBytes(buffer, 0, buffer.length)) > 0) {
                out.write(buffer, 0, count);
                written += count;
                onBytes.accept(count);
            }
        }
        if (!HexFormat.of().formatHex(digest.digest()).equals(pin.sha256())) {
            throw new ZipException("its " + pin.name() + " has the wrong SHA-256");
        }
    }
}
