import type { Run } from "../model/api";

const DETAILS: readonly ((run: Run) => string)[] = [
  (run) => `${run.pooling} pooling`,
  (run) => run.precision,
  (run) => `layers ${layerRanges(run.layers)}`,
  (run) => run.revision.slice(0, 12),
];

/** The model's name, and whatever tells this run from the other runs of that model. */
export function runLabel(run: Run, all: readonly Run[]): string {
  const rivals = all.filter((other) => other.model === run.model);
  const telling = DETAILS.filter((detail) => rivals.some((other) => detail(other) !== detail(run)));
  return [run.model, ...telling.map((detail) => detail(run))].join(" · ");
}

/** "0–3, 6" for the ascending layers 0, 1, 2, 3 and 6. */
function layerRanges(layers: readonly number[]): string {
  const starts = layers.filter((layer) => !layers.includes(layer - 1));
  const ends = layers.filter((layer) => !layers.includes(layer + 1));
  return starts.map((start, i) => [...new Set([start, ends[i]])].join("–")).join(", ");
}
