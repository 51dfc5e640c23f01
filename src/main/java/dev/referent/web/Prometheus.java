package dev.referent.web;

import dev.referent.scoring.Report;
import dev.referent.scoring.layer.LayerScores;
import dev.referent.scoring.layer.LiveScores;
import dev.referent.scoring.watch.Alert;
import dev.referent.scoring.watch.Watch;
import dev.referent.store.Disk;
import dev.referent.stream.monitor.PipelineStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A view as Prometheus gauges, in its text format. */
final class Prometheus {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    /** The format wants each metric's lines together. */
    private final Map<String, StringBuilder> families = new LinkedHashMap<>();

    private Prometheus() {}

    static String text(PipelineStatus view, Disk disk) {
        Prometheus out = new Prometheus();
        out.gauge("kafka_up", "Whether Kafka answers.", "", view.status().problem() == null ? 1 : 0);
        out.gauge("disk_full", "Whether this process has stopped intake for want of space.", "", disk.isFull() ? 1 : 0);
        out.gauge(
                "warnings",
                "Warnings that the dashboard shows.",
                "",
                view.status().warnings().size());
        if (view.status().problem() == null) {
            out.gauge(
                    "aggregator_lag", "Blocks of embeddings that wait for the aggregators.", "", view.aggregatorLag());
        }
        for (PipelineStatus.RunStatus run : view.status().runs()) {
            String labels = label("run", run.run());
            out.gauge("encoder_lag", "Records that wait for the encoders.", labels, run.lag());
            out.gauge("encoder_sentences_per_second", "Recent throughput.", labels, run.sentencesPerSecond());
        }
        view.reports().forEach(out::add);
        return String.join("", out.families.values());
    }

    private void add(Report report) {
        String labels = String.join(
                ",",
                label("corpus", report.corpus()),
                label("model", report.model()),
                label("run", report.run().id()));
        gauge("settled", "Whether every score covers all that has arrived.", labels, report.settled() ? 1 : 0);
        gauge("sentences", "Accepted records.", labels, report.sentences());
        gauge("rejected", "Refused records.", labels, report.rejected());
        gauge("mentions", "Scored mentions.", labels, report.mentions());
        gauge("entities", "Scored entities.", labels, report.entities());
        add(report.watch(), labels);
        for (LayerScores layer : report.layers()) {
            String ofLayer = labels + "," + label("layer", layer.layer());
            gauge("purity", "Purity.", ofLayer, layer.purity());
            gauge("inverse_purity", "Inverse Purity.", ofLayer, layer.inversePurity());
            gauge("f1", "The harmonic mean of Purity and Inverse Purity.", ofLayer, layer.f1());
            gauge("held_out_f1", "F1 on held-out folds.", ofLayer, layer.heldOutF1());
            gauge("ari", "The adjusted Rand index.", ofLayer, layer.ari());
        }
        for (LiveScores live : report.live()) {
            gauge("live_f1", "F1 over the latest arrivals.", labels + "," + label("layer", live.layer()), live.f1());
        }
    }

    private void add(Watch watch, String labels) {
        gauge("frozen", "Whether later records are only watched.", labels, watch.frozen() ? 1 : 0);
        gauge("watched_sentences", "Records that arrived after the freeze.", labels, watch.watchedSentences());
        gauge("assign_layer", "The layer at which arriving mentions are assigned.", labels, watch.assignLayer());
        gauge("assigned_mentions", "Mentions that were assigned on arrival.", labels, watch.assigned());
        gauge("unknown_mentions", "Unlabelled mentions that were marked unknown.", labels, watch.unknown());
        gauge("active_alerts", "Alerts that have not ended.", labels, watch.activeAlerts());
        for (Alert alert : watch.alerts()) {
            String ofPair =
                    String.join(",", labels, label("entity", alert.entity()), label("taken_for", alert.takenFor()));
            gauge("alert", "Whether the entity is now taken for the other.", ofPair, alert.active() ? 1 : 0);
        }
    }

    private void gauge(String shortName, String help, String labels, @Nullable Number value) {
        String name = "referent_" + shortName;
        if (value != null) {
            families.computeIfAbsent(
                            name,
                            unused ->
                                    new StringBuilder("# HELP " + name + " " + help + "\n# TYPE " + name + " gauge\n"))
                    .append(name + (labels.isEmpty() ? "" : "{" + labels + "}") + " " + value + "\n");
        }
    }

    private static String label(String name, Object value) {
        return name + "=\""
                + value.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }
}
