import { peerStyle } from "../../charts/series";
import { Card } from "../../components/Card";
import { CurvePanel } from "../../components/CurvePanel";
import { Reason } from "../../components/Reason";
import type { Report } from "../../model/api";
import { DIFFICULTIES } from "../../model/difficulty";
import { liveLayer } from "../../model/scores";
import { useScope } from "../scope";

export function DifficultyCard() {
  const { report, route } = useScope();
  return (
    <Card title="Ambiguity and variability" class="difficulty" id="difficulty">
      <LayerCurves report={report} layer={liveLayer(report, route.layer)} />
    </Card>
  );
}

function LayerCurves({ report, layer }: { report: Report; layer: number | undefined }) {
  const curves = report.layers.find((scores) => scores.layer === layer);
  if (!curves) return <Reason>{report.note ?? "This layer has no scores yet."}</Reason>;
  return (
    <div class="panels">
      {DIFFICULTIES.map((difficulty) => (
        <CurvePanel
          key={difficulty.key}
          title={`F1 over ${difficulty.key}`}
          hint={`${difficulty.meaning} A bin with few ${difficulty.unit[1]} is noisy.`}
          lines={[{ label: `Layer ${curves.layer}`, style: peerStyle(0), curves }]}
          difficulty={difficulty}
          score="f1"
          minMentions={report.settings.minMentions}
        />
      ))}
    </div>
  );
}
