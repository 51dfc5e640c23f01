import { Card } from "../../components/Card";
import type { Alert } from "../../model/api";
import { formatCount, formatGivenTime, formatMoment, formatShare } from "../../model/format";
import { EntityLink } from "../EntityLink";
import { useLink } from "../scope";

export function AlertsCard({ alerts }: { alerts: readonly Alert[] }) {
  const link = useLink();
  const activeFirst = alerts.toSorted((a, b) => Number(b.active) - Number(a.active));
  return (
    <Card title="Alerts" id="alerts">
      <p class="hint">
        Each entity's recent assignments are tested against its earlier ones. An alert means that
        its labels or its sentences have changed.
      </p>
      {alerts.length === 0 ? (
        <div class="empty">
          <strong>No alert</strong>
          <p>No entity has begun to be taken for another.</p>
        </div>
      ) : (
        <ol class="rows">
          {activeFirst.map((alert) => (
            <li key={alert.id} data-testid="alert">
              <div>
                <p>
                  <AlertSentence alert={alert} />
                </p>
                <p class="about">
                  <span>Recently {share(alert.recent)}</span>
                  <span>Earlier {share(alert.earlier)}</span>
                  <span>p = {alert.p.toExponential(0)}</span>
                  <span>Raised {formatMoment(alert.raisedAt)}</span>
                </p>
              </div>
              <div class="controls">
                <span class={alert.active ? "badge bad" : "badge"}>
                  {alert.active ? "Active" : "Over"}
                </span>
                <a class="button" href={link("map", { entity: [alert.entity, alert.takenFor] })}>
                  Map both
                </a>
              </div>
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}

export function AlertSentence({ alert }: { alert: Alert }) {
  const { entity, name, takenFor, takenForName, since, active } = alert;
  return (
    <>
      <EntityLink id={entity} name={name} /> {active ? "has been" : "was"} taken for{" "}
      <EntityLink id={takenFor} name={takenForName} /> {active ? "since" : "from"}{" "}
      <bdi title={since}>{formatGivenTime(since)}</bdi>.
    </>
  );
}

function share({ taken, of }: Alert["recent"]): string {
  return `${formatCount(taken)} of ${formatCount(of)}${of > 0 ? ` (${formatShare(taken / of)})` : ""}`;
}
