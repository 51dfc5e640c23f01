package dev.referent.stream;

import io.reactivex.rxjava3.core.Completable;
import io.reactivex.rxjava3.core.Single;
import io.vertx.core.Future;
import io.vertx.rxjava3.CompletableHelper;
import io.vertx.rxjava3.SingleHelper;
import java.util.function.Supplier;

/** Vert.x calls as RxJava sources. A call is made on each subscription, so it can be retried. */
public final class Rx {
    private Rx() {}

    public static <T> Single<T> single(Supplier<Future<T>> call) {
        return SingleHelper.toSingle(handler -> call.get().onComplete(handler));
    }

    public static Completable done(Supplier<Future<?>> call) {
        return CompletableHelper.toCompletable(
                handler -> call.get().<Void>mapEmpty().onComplete(handler));
    }
}
