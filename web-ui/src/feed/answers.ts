import type { Advice, Baseline, EntityCount } from "../model/analysis";
import type { EntityAnswers } from "../model/consistency";
import type { Assigned } from "../model/mention";
import type { Refusal } from "../model/report";
import type { Duplicate, Suspect } from "../model/watch";

/** What each GET route of a corpus answers. */
export interface Answers {
  overview: { mentions: number; advice: Advice | null; baselines: Baseline[] };
  entities: { layer: number; entities: EntityRow[] };
  forms: { layer: number; forms: FormRow[] };
  entity: EntityDetail;
  mentions: { layer: number; total: number; mentions: Assigned[] };
  map: { layer: number; space: Space; total: number; points: MapPoint[] };
  suspects: { layer: number; total: number; suspects: Suspect[] };
  duplicates: { layer: number; duplicates: Duplicate[] };
  consistency: EntityAnswers;
}

export interface EntityRow {
  entity: string;
  name: string;
  type: string | null;
  mentions: number;
  forms: number;
  variability: number;
  f1: number;
  heldOutF1: number | null;
  confusedWith: string | null;
  confusedWithName: string | null;
}

export interface FormRow {
  form: string;
  mentions: number;
  entities: number;
  topEntity: string;
  topEntityName: string;
  /** Null, like `f1`, unless the form is ambiguous. */
  ambiguity: number | null;
  f1: number | null;
  heldOutAccuracy: number | null;
}

export interface EntityDetail {
  layer: number;
  entity: string;
  name: string;
  type: string | null;
  mentions: number;
  variability: number;
  forms: { form: string; mentions: number }[];
  layers: { layer: number; f1: number; heldOutF1: number | null }[];
  /** Where its held-out mentions go, and whose mentions it draws. */
  takenFor: EntityCount[];
  takenFrom: EntityCount[];
}

/** The layer's own vectors, or their projection. */
export type Space = "full" | "lda";

export interface MapPoint extends Assigned {
  vector: number[];
}

export interface Assignment {
  layer: number;
  entity: string;
  name: string;
  runnerUp: string;
  runnerUpName: string;
  margin: number;
  unknown: boolean;
}

export interface Receipt {
  accepted: number;
  rejected: number;
  refusals: Refusal[];
  format: string;
  notes: string[];
}
