package dev.referent.cli;

import dev.referent.app.Forecast;
import java.io.PrintWriter;

/** How long a study will take, for a terminal. */
final class ForecastText {
    private ForecastText() {}

    static void noteTotal(Forecast forecast, Terminal terminal) {
        if (forecast.totalSeconds() >= 1) {
            terminal.note("This takes about " + rough(forecast.totalSeconds()) + ".");
        }
    }

    static void printParts(Forecast forecast, PrintWriter out) {
        out.println("The study takes about " + rough(forecast.totalSeconds())
                + ". If it is stopped, the same command goes on.");
        forecast.secondsByPart().forEach((part, time) -> out.printf("  %-18s %s%n", part, rough(time)));
        out.flush();
    }

    private static String rough(double time) {
        return time < 90 || time >= 3570 ? Terminal.duration(time) : Math.round(time / 60) + " min";
    }
}
