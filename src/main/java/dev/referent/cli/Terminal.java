package dev.referent.cli;

import dev.referent.base.Progress;
import dev.referent.base.Texts;
import dev.referent.corpus.Refusal;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** Progress on standard error: a bar that redraws itself in a terminal, and a line now and then in a log. */
final class Terminal implements Progress {
    private static final int BAR = 20;
    private static final int TASK_LENGTH = 29;
    private static final double REDRAW_SECONDS = 0.1;
    private static final double LOG_SECONDS = 10;

    private final PrintWriter err;
    private final boolean redraws;
    private String task = "";
    private double started;
    private long doneAtStart;
    private double shown;
    private boolean finished;
    private boolean barOnScreen;

    /** Java cannot tell whether standard error is a terminal, so the launcher says. */
    Terminal(PrintWriter err) {
        this(err, Boolean.getBoolean("referent.terminal"));
    }

    Terminal(PrintWriter err, boolean redraws) {
        this.err = err;
        this.redraws = redraws;
    }

    @Override
    public synchronized void update(String newTask, long done, long total, Unit unit) {
        double now = System.nanoTime() / 1e9;
        boolean over = done >= total;
        if (!newTask.equals(task) || (finished && !over)) {
            task = newTask;
            started = now;
            doneAtStart = done;
        } else if (finished || (!over && now - shown < (redraws ? REDRAW_SECONDS : LOG_SECONDS))) {
            return;
        }
        shown = now;
        finished = over;
        String counts = unit == Unit.BYTES
                ? String.format(Locale.ROOT, "%,d/%,d MB", megabytes(done), megabytes(total))
                : String.format(Locale.ROOT, "%,d/%,d", done, total);
        String time = over
                ? ", took " + duration(now - started)
                : done > doneAtStart
                        ? ", " + duration((now - started) * (total - done) / (done - doneAtStart)) + " left"
                        : "";
        if (redraws) {
            int filled = over ? BAR : (int) (BAR * done / total);
            clear();
            err.print(Texts.printable(Texts.shorten(task, TASK_LENGTH)) + " " + "█".repeat(filled)
                    + "░".repeat(BAR - filled) + " " + counts + time + (over ? "\n" : ""));
            barOnScreen = !over;
        } else {
            err.println(Texts.printable(task) + ": " + counts + time);
        }
        err.flush();
    }

    @Override
    public synchronized void note(String message) {
        clear();
        err.println(Texts.printable(message));
    }

    void refusals(List<Refusal> first, long total) {
        Refusal.listed(first, total).forEach(this::note);
    }

    /** Takes an unfinished bar off the screen. */
    synchronized void clear() {
        if (barOnScreen) {
            err.print("\r\033[K");
            err.flush();
            barOnScreen = false;
        }
    }

    /** Rounded up, so that a small file is not "0 MB". */
    private static long megabytes(long bytes) {
        return (bytes + 999_999) / 1_000_000;
    }

    static String duration(double seconds) {
        long whole = Math.round(seconds);
        if (whole < 60) {
            return whole + " s";
        }
        return whole < 3600
                ? whole / 60 + " min " + whole % 60 + " s"
                : whole / 3600 + " h " + whole % 3600 / 60 + " min";
    }
}
