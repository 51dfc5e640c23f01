import { LayerChart } from "../charts/LayerChart";
import { formatScore } from "../model/format";
import type { Report } from "../model/report";
import { bestLayer } from "../model/scores";
import { Card } from "./Card";
import { LayerTable } from "./LayerTable";

export function LayerScoresCard({ report }: { report: Report }) {
  if (report.layers.length === 0) {
    return (
      <Card title="Scores by layer" class="layers">
        <div class="empty">
          <strong>No scores yet</strong>
          <p>{report.note ?? "The first scores are being worked out."}</p>
        </div>
      </Card>
    );
  }
  const best = bestLayer(report.layers);
  const verdict = best && (
    <p class="verdict">
      <strong>Layer {best.layer}</strong> tells entities apart best{report.settled ? "" : " so far"}
      , with a held-out F1 of <strong>{formatScore(best.heldOutF1)}</strong>
    </p>
  );
  return (
    <Card title="Scores by layer" class="layers" aside={verdict}>
      <p class="hint">
        Trust held-out F1: it scores mentions that the fit never saw, while F1 fits and scores the
        same mentions, which flatters a small corpus.
      </p>
      <div class="layers-body">
        <LayerChart layers={report.layers} runLayers={report.run.layers} />
        <LayerTable layers={report.layers} mentions={report.mentions} />
      </div>
    </Card>
  );
}
