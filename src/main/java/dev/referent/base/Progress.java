package dev.referent.base;

/** Where slow work says how far it is. May be called often, and from any thread. */
public interface Progress {
    /** Says nothing. */
    Progress SILENT = new Progress() {
        @Override
        public void update(String task, long done, long total, Unit unit) {}

        @Override
        public void note(String message) {}
    };

    /** What a task counts. */
    enum Unit {
        BYTES,
        ITEMS
    }

    /** The task is over when {@code done} reaches {@code total}. */
    void update(String task, long done, long total, Unit unit);

    /** A line that the user should read, such as a warning. */
    void note(String message);
}
