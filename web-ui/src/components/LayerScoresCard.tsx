import { LayerChart } from "../charts/LayerChart";
import type { Advice, Baseline } from "../model/analysis";
import { MEASURES } from "../model/measures";
import type { Report } from "../model/report";
import { Card } from "./Card";
import { LayerTable } from "./LayerTable";

// ARI is in the table only: its grey line would pass for a baseline.
const DRAWN = MEASURES.filter(({ key }) => key !== "ari");

interface Props {
  report: Report;
  advice?: Advice | null;
  baselines?: readonly Baseline[];
}

export function LayerScoresCard({ report, advice, baselines }: Props) {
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
  return (
    <Card title="Scores by layer" class="layers">
      <p class="hint">
        Trust held-out F1: it scores mentions that the fit never saw, while F1 fits and scores the
        same mentions, which flatters a small corpus. Level lines are the baselines' held-out F1.
      </p>
      <div class="layers-body">
        <LayerChart
          layers={report.layers}
          runLayers={report.run.layers}
          measures={DRAWN}
          intervals={report.settled ? advice?.layers : undefined}
          baselines={baselines}
        />
        <LayerTable layers={report.layers} mentions={report.mentions} />
      </div>
    </Card>
  );
}
