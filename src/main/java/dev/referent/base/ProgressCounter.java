package dev.referent.base;

/** The progress of one task, to which several threads may add. */
public final class ProgressCounter {
    private final Progress progress;
    private final String task;
    private final long total;
    private long done;

    public ProgressCounter(Progress progress, String task, long total) {
        this.progress = progress;
        this.task = task;
        this.total = total;
        progress.update(task, 0, total, Progress.Unit.ITEMS);
    }

    public synchronized void add(int items) {
        done += items;
        progress.update(task, done, total, Progress.Unit.ITEMS);
    }
}
