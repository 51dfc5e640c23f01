package dev.referent.export;

import dev.referent.base.Hashes;
import dev.referent.base.Json;
import dev.referent.store.CorpusStore;
import dev.referent.store.StoredSentence;
import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Iterator;

/** A corpus as it stands at one moment, as JSON Lines. It is read from disk a part at a time, by one thread at a time. */
public final class RecordDownload {
    private static final int PART_BYTES = 64 * 1024;

    private final Iterator<StoredSentence> sentences;

    public RecordDownload(CorpusStore store) {
        sentences = store.sentences().iterator();
    }

    /** Whole lines; none at the end. They name no corpus, so that they can be sent to any. */
    public byte[] next() {
        ByteArrayOutputStream part = new ByteArrayOutputStream();
        while (part.size() < PART_BYTES && sentences.hasNext()) {
            part.writeBytes(Json.bytes(sentences.next().sentence().withCorpus(null)));
            part.write('\n');
        }
        return part.toByteArray();
    }

    /** Of the lines that are left. */
    public String sha256() {
        MessageDigest digest = Hashes.sha256();
        for (byte[] part = next(); part.length > 0; part = next()) {
            digest.update(part);
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
