import { Counts } from "../components/Counts";
import { LayerScoresCard } from "../components/LayerScoresCard";
import { Provenance } from "../components/Provenance";
import { RefusalsCard } from "../components/RefusalsCard";
import type { LoadSample } from "../feed/state";
import type { Report } from "../model/report";
import { DifficultyCard } from "./DifficultyCard";
import { LiveCard } from "./LiveCard";
import { LoadCard } from "./LoadCard";

interface Props {
  report: Report;
  load: readonly LoadSample[];
  layer: number | null;
  onChooseLayer: (layer: number | null) => void;
}

export function Overview({ report, load, layer, onChooseLayer }: Props) {
  return (
    <div class="overview">
      <Counts report={report} />
      <LayerScoresCard report={report} />
      <LiveCard report={report} chosen={layer} onChoose={onChooseLayer} />
      <LoadCard samples={load} />
      <RefusalsCard report={report} />
      <Provenance report={report} />
      <DifficultyCard report={report} chosen={layer} onChoose={onChooseLayer} />
    </div>
  );
}
