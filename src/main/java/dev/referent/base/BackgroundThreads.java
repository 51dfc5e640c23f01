package dev.referent.base;

import com.sun.jna.Function;
import com.sun.jna.Platform;

/** For work that no one is waiting for, beside work that someone is. */
public final class BackgroundThreads {
    /** Such a thread gets about a tenth of a core that another wants, and all of one that is free. */
    private static final int NICE = 10;

    private static final ThreadLocal<Boolean> LOWERED = ThreadLocal.withInitial(() -> false);

    private BackgroundThreads() {}

    /** Lowers the calling thread's priority for good. The JVM ignores its own priorities, and only Linux has another way. */
    public static void giveWay() {
        if (Platform.isLinux() && !LOWERED.get()) {
            LOWERED.set(true);
            Function.getFunction(Platform.C_LIBRARY_NAME, "nice").invokeInt(new Object[] {NICE});
        }
    }
}
