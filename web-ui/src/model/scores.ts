import type { LayerScores, Report } from "./api";

/** A value at a time in epoch milliseconds; null leaves a gap in a line. */
export interface TimedValue {
  time: number;
  value: number | null;
}

/** The layer with the highest held-out F1; a tie goes to the earlier, cheaper layer. */
export function bestLayer(layers: readonly LayerScores[]): LayerScores | undefined {
  return highest(layers, ({ heldOutF1 }) => heldOutF1);
}

/** The first item with the highest score; undefined if none has a score. */
export function highest<T>(items: readonly T[], score: (item: T) => number | null): T | undefined {
  const top = Math.max(...items.map((item) => score(item) ?? -Infinity));
  return items.find((item) => score(item) === top);
}

/** The chosen layer if the run has it, or else the best, or else the last. */
export function liveLayer(report: Report, chosen: number | null): number | undefined {
  if (chosen !== null && report.run.layers.includes(chosen)) return chosen;
  return bestLayer(report.layers)?.layer ?? report.run.layers.at(-1);
}

/** One layer's live F1 over time, from its first score on. */
export function liveHistory(report: Report, layer: number): TimedValue[] {
  const index = report.run.layers.indexOf(layer);
  const points = report.history.map(({ time, f1 }) => ({ time, value: f1[index] ?? null }));
  const first = points.findIndex((point) => point.value !== null);
  return first < 0 ? [] : points.slice(first);
}
