import { LayerChart } from "../charts/LayerChart";
import type { Advice, Baseline, Report } from "../model/api";
import { MEASURES } from "../model/measures";
import { bestLayer } from "../model/scores";
import { Card } from "./Card";
import { LayerTable } from "./LayerTable";
import { TrustHeldOut } from "./TrustHeldOut";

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
      <TrustHeldOut best={bestLayer(report.layers)} settings={report.settings}>
        Level lines are the baselines' held-out F1.
      </TrustHeldOut>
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
