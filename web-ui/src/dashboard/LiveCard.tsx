import { useMemo } from "preact/hooks";
import { LiveChart } from "../charts/LiveChart";
import { Card } from "../components/Card";
import { formatCountOf, formatScore } from "../model/format";
import { MEASURES } from "../model/measures";
import type { Report } from "../model/report";
import { bestLayer, liveHistory, liveLayer } from "../model/scores";

interface Props {
  report: Report;
  /** Null follows the best held-out layer. */
  chosen: number | null;
  onChoose: (layer: number | null) => void;
}

export function LiveCard({ report, chosen, onChoose }: Props) {
  const layer = liveLayer(report, chosen);
  const points = useMemo(
    () => (layer === undefined ? [] : liveHistory(report, layer)),
    [report, layer],
  );
  const now = report.live.find((scores) => scores.layer === layer);
  const picker = (
    <LayerPicker report={report} chosen={chosen === layer ? chosen : null} onChoose={onChoose} />
  );
  return (
    <Card title="Live score" class="live" aside={picker}>
      <p class="hint">
        F1 of the {now ? `last ${formatCountOf(now.mentions, "mention")}` : "latest mentions"}, each
        assigned on arrival, before it is learned.
      </p>
      {points.length === 0 && !now ? (
        <p class="empty">It starts when mentions of scored entities arrive.</p>
      ) : (
        <div class="live-body">
          {points.length > 0 ? <LiveChart points={points} /> : <p class="empty">No history yet.</p>}
          <dl>
            {MEASURES.map(
              ({ key, label, meaning }) =>
                key !== "heldOutF1" &&
                key !== "ari" && (
                  <div key={key} class={key} title={meaning}>
                    <dt>{label}</dt>
                    <dd data-testid={`live-${key}`}>{formatScore(now?.[key])}</dd>
                  </div>
                ),
            )}
          </dl>
        </div>
      )}
    </Card>
  );
}

function LayerPicker({ report, chosen, onChoose }: Props) {
  const best = bestLayer(report.layers);
  return (
    <select
      aria-label="Layer of the live score"
      data-testid="live-layer"
      value={chosen === null ? "best" : String(chosen)}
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
