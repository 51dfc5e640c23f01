import type { Consistency } from "./consistency";
import type { Watch } from "./watch";

/** What one run has found in one corpus: the shape of `report.json`. */
export interface Report {
  corpus: string;
  model: string;
  /** Every score covers all that has arrived. */
  settled: boolean;
  run: Run;
  settings: { minMentions: number; dimensions: number; folds: "sentence" | "document" };
  sentences: number;
  rejected: number;
  /** Scored mentions and entities; those under `minMentions` are waiting. */
  mentions: number;
  entities: number;
  waitingMentions: number;
  waitingEntities: number;
  unlabelledMentions: number;
  /** Why there are no scores yet. */
  note: string | null;
  /** Ascending. May lack some of `run.layers`. */
  layers: LayerScores[];
  live: LiveScores[];
  history: HistoryPoint[];
  /** Newest first, and only the latest. */
  refusals: Refusal[];
  timing: { encodeSeconds: number };
  watch: Watch;
  consistency: Consistency;
}

export interface Run {
  id: string;
  model: string;
  revision: string;
  pooling: "last" | "mean";
  precision: "fp32" | "bf16";
  layers: number[];
  width: number;
}

export interface LiveScores {
  layer: number;
  /** How many mentions these scores cover. */
  mentions: number;
  purity: number;
  inversePurity: number;
  f1: number;
}

export interface LayerScores extends LiveScores, Curves {
  heldOutF1: number | null;
  ari: number;
}

/** Scores over each difficulty, easiest bin first, and the areas under them. */
export interface Curves {
  ambiguity: Bin[];
  variability: Bin[];
  ambiguityAuc: number | null;
  variabilityAuc: number | null;
  ambiguityAriAuc: number | null;
  variabilityAriAuc: number | null;
}

export interface Bin {
  from: number;
  to: number;
  /** The forms (ambiguity) or entities (variability) in the bin. */
  count: number;
  f1: number;
  ari: number;
}

export interface HistoryPoint {
  /** Epoch milliseconds. */
  time: number;
  /** Live F1, indexed like `run.layers`. */
  f1: (number | null)[];
}

export interface Refusal {
  place: string;
  id: string | null;
  reason: string;
}
