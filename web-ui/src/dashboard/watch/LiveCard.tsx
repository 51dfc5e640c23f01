import { useMemo } from "preact/hooks";
import { LiveChart } from "../../charts/LiveChart";
import { Card } from "../../components/Card";
import { formatCountOf, formatScore } from "../../model/format";
import { MEASURES } from "../../model/measures";
import { liveHistory, liveLayer } from "../../model/scores";
import { useScope } from "../scope";

export function LiveCard() {
  const { report, route } = useScope();
  const layer = liveLayer(report, route.layer);
  const points = useMemo(
    () => (layer === undefined ? [] : liveHistory(report, layer)),
    [report, layer],
  );
  const now = report.live.find((scores) => scores.layer === layer);
  return (
    <Card title="Live score" class="live" aside={<span class="hint">layer {layer}</span>}>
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
