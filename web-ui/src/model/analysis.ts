import type { Consistency, EntityAnswers, Patching } from "./consistency";
import type { Excerpt } from "./mention";
import type { Curves, LayerScores, Report, Run } from "./report";
import type { Duplicate, Suspect } from "./watch";

/** The `report.json` of `analyze`: the first model's report, and what the analyses add. */
export interface Analysis extends Report {
  provenance: {
    version: string;
    /** ISO 8601. */
    created: string;
    file: string;
    sha256: string;
    with: string[];
    fasttext: string | null;
  };
  warnings: string[];
  /** Null with one model. */
  comparison: string | null;
  /** In the order of `--model`, the first included. */
  models: ModelResult[];
  baselines: Baseline[];
  rsa: { between: Matrix; layers: { model: string; matrix: Matrix }[] } | null;
}

export interface ModelResult {
  /** Unique among the models. */
  label: string;
  run: Run;
  sentences: number;
  mentions: number;
  entities: number;
  layers: LayerScores[];
  advice: Advice | null;
  /** The layer of the hardest lists and the sweep: the advised one, or else the best by F1. */
  shownLayer: number | null;
  hardestEntities: HardEntity[];
  hardestForms: HardForm[];
  sweep: Sweep | null;
  probe: { layer: number; macroF1: number; microF1: number }[] | null;
  suspectsLayer: number | null;
  suspects: Suspect[];
  duplicates: Duplicate[];
  consistency: Consistency & { entities?: EntityAnswers[] };
  patching: Patching | null;
}

/** A value with its 95% bootstrap interval. */
export interface Interval {
  value: number;
  low: number;
  high: number;
}

export interface Advice {
  bestLayer: number;
  heldOutF1: Interval;
  /** The earliest layer that is not clearly worse than the best. */
  earliestLayer: number;
  layers: { layer: number; heldOutF1: Interval; clearlyWorse: boolean }[];
  versusSpelling: Contest[];
  absentFromTraining: { mentions: number; heldOutF1WithoutThem: number | null };
  text: string[];
}

/** Held-out accuracy of the best layer and of the spelling baseline, on one kind of form. */
export interface Contest {
  forms: "unambiguous" | "ambiguous" | "unseen";
  mentions: number;
  model: number | null;
  spelling: number | null;
  difference: Interval | null;
  verdict: "better" | "worse" | "unclear" | "none";
}

export interface Baseline extends Curves {
  name: "random" | "uniqueMention" | "spelling" | "fastText";
  label: string;
  mentions: number;
  purity: number | null;
  inversePurity: number | null;
  f1: number | null;
  ari: number | null;
  heldOutF1: number | null;
  sweep: Sweep | null;
}

export interface Sweep {
  layer: number | null;
  points: { dimensions: number; f1: number }[];
  /** The first window whose slope is under 0.005 for each dimension. */
  plateau: { from: number; to: number } | null;
}

export interface Matrix {
  labels: string[];
  values: (number | null)[][];
}

export interface EntityCount {
  entity: string;
  name: string | null;
  mentions: number;
}

export interface HardEntity extends EntityCount {
  variability: number;
  f1: number;
  heldOutF1: number | null;
  confusedWith: EntityCount[];
  examples: Example[];
}

export interface HardForm {
  form: string;
  mentions: number;
  ambiguity: number;
  f1: number;
  ari: number;
  senses: EntityCount[];
  examples: Example[];
}

export interface Example extends Excerpt {
  entity: string;
  /** The held-out assignment. */
  assigned: string | null;
}
