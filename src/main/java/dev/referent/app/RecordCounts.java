package dev.referent.app;

import dev.referent.corpus.read.InputFiles;

/** What became of the records of some files. One record may give several sentences. */
public record RecordCounts(long accepted, long refused) {
    static final RecordCounts NONE = new RecordCounts(0, 0);

    RecordCounts plus(long moreAccepted, long moreRefused) {
        return new RecordCounts(accepted + moreAccepted, refused + moreRefused);
    }

    /** @throws UserException if the files held no record at all */
    RecordCounts requireAny(InputFiles inputs) {
        if (accepted + refused == 0) {
            throw inputs.empty();
        }
        return this;
    }
}
