import type { Connection } from "../feed/state";

const CONNECTION_TEXT: Record<Connection, string> = {
  connecting: "Connecting…",
  live: "Live",
  reconnecting: "Reconnecting…",
};

export function ConnectionBadge({ connection }: { connection: Connection }) {
  const tone = connection === "live" ? "good" : "busy";
  return (
    <span class={`badge ${tone}`} role="status" data-testid="connection">
      {CONNECTION_TEXT[connection]}
    </span>
  );
}

export function SettledBadge({ settled, stale }: { settled: boolean; stale: boolean }) {
  const tone = settled ? "good" : "busy";
  const meaning = settled
    ? "Every score covers all that has arrived."
    : "Some records have arrived that the scores do not cover yet.";
  return (
    <span class={stale ? "badge" : `badge ${tone}`} title={meaning} data-testid="settled">
      {settled ? "Settled" : "Catching up"}
    </span>
  );
}

export function FrozenBadge({ href }: { href: string }) {
  return (
    <a class="badge" href={href} title="New records are watched, but not learned.">
      Frozen
    </a>
  );
}
