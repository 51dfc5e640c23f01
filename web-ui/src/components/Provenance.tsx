import { formatCount, formatDuration } from "../model/format";
import type { Report } from "../model/report";

/** What produced the scores. */
export function Provenance({ report: { run, settings, timing } }: { report: Report }) {
  const facts = [
    `${run.pooling === "last" ? "last-token" : "mean"} pooling`,
    run.precision,
    `width ${formatCount(run.width)}, projected to at most ${settings.dimensions} dimensions`,
    `folds by ${settings.folds}`,
  ];
  if (timing.encodeSeconds > 0) facts.push(`${formatDuration(timing.encodeSeconds)} of encoding`);
  return (
    <footer class="provenance hint">
      <bdi>{run.model}</bdi> at <bdi title={run.revision}>{run.revision.slice(0, 12)}</bdi> ·{" "}
      {facts.join(" · ")}
    </footer>
  );
}
