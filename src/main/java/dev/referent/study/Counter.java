package dev.referent.study;

import dev.referent.corpus.Progress;

/** The progress of one task, to which several threads may add. */
final class Counter {
    private final Progress progress;
    private final String task;
    private final long total;
    private long done;

    Counter(Progress progress, String task, long total) {
        this.progress = progress;
        this.task = task;
        this.total = total;
        progress.update(task, 0, total, Progress.Unit.ITEMS);
    }

    synchronized void add(int items) {
        done += items;
        progress.update(task, done, total, Progress.Unit.ITEMS);
    }
}
