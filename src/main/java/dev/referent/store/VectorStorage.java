package dev.referent.store;

import dev.referent.metrics.Vectors;
import java.io.Closeable;
import java.util.List;

/** Where a {@link CorpusStore} keeps its rows. One thread appends; any thread may read what was appended before. */
interface VectorStorage extends Closeable {
    long rows();

    /** Takes those rows of each layer, as its next rows. */
    void append(List<Vectors> layers, long[] sourceRows);

    Vectors layer(int index);

    /** Makes the rows durable, and returns each layer's checksum. */
    List<Long> sync();

    /** Fails with a {@link DamageException} if the rows are no longer as they were appended. */
    void verify();
}
