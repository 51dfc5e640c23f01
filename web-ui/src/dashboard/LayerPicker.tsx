import type { Report } from "../model/report";
import { bestLayer, liveLayer } from "../model/scores";

export interface LayerChoice {
  report: Report;
  /** Null follows the best held-out layer. */
  chosen: number | null;
  onChoose: (layer: number | null) => void;
}

interface Props extends LayerChoice {
  label: string;
  id: string;
}

export function LayerPicker({ report, chosen, onChoose, label, id }: Props) {
  const best = bestLayer(report.layers);
  return (
    <select
      aria-label={label}
      data-testid={id}
      value={chosen === liveLayer(report, chosen) ? String(chosen) : "best"}
      onChange={({ currentTarget: { value } }) => {
        onChoose(value === "best" ? null : Number(value));
      }}
    >
      <option value="best">
        {best ? `Best layer (${best.layer})` : "Last layer (no best yet)"}
      </option>
      {report.run.layers.map((layer) => (
        <option key={layer} value={String(layer)}>
          {`Layer ${layer}`}
        </option>
      ))}
    </select>
  );
}
