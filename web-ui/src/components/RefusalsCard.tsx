import type { Report } from "../model/api";
import { formatCount } from "../model/format";
import { Card } from "./Card";

export function RefusalsCard({ report: { refusals, rejected } }: { report: Report }) {
  const share = rejected > refusals.length && (
    <span class="hint">
      latest {formatCount(refusals.length)} of {formatCount(rejected)}
    </span>
  );
  return (
    <Card title="Refused records" class="refusals" aside={share}>
      {refusals.length === 0 ? (
        <p class="empty">
          None. A record that cannot be used appears here, with its place and the reason.
        </p>
      ) : (
        <ol class="scroll" aria-label="Refusals, newest first" tabIndex={0}>
          {refusals.map(({ place, id, reason }) => (
            <li data-testid="refusal">
              <bdi class="place">{place}</bdi>{" "}
              {id !== null && (
                <span class="hint">
                  id <bdi>{id}</bdi>
                </span>
              )}
              <p>{reason}</p>
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}
