export interface Bounds {
  low: number;
  high: number;
}

/** The entities in a range of variability. The scores are null where there is none. */
export interface Band {
  from: number;
  to: number;
  entities: number;
  consistency: number | null;
  interval: Bounds | null;
  pairAgreement: number | null;
}

export interface Consistency {
  /** Why it is absent, or empty so far. */
  note: string | null;
  /** Counts of prompts. */
  answered: number;
  pending: number;
  overall: Band;
  low: Band;
  high: Band;
  curve: Band[];
}

export interface EntityAnswers {
  entity: string;
  name: string;
  variability: number;
  consistency: number | null;
  pairAgreement: number | null;
  /** A word is null while it is awaited, and empty if none came. */
  templates?: { template: string; answers: { form: string; word: string | null }[] }[];
}

export interface Patching {
  note: string | null;
  mentions: number;
  chance: number;
  layers: PatchedLayer[];
}

export interface PatchedLayer {
  layer: number;
  accuracy: number;
  interval: Bounds;
  /** The accuracy without a patch. */
  baseline: number;
  baselineInterval: Bounds;
  /** The questions whose two options read the same. */
  sameName: number;
  entities: number;
  /** Of an entity's accuracy against its local F1. */
  r: number | null;
  slope: number | null;
  bins: { f1: number; accuracy: number; entities: number }[];
}

/** What Sakata et al. found: the bands with Llama-2 7B, and patching with Llama-2 13B. */
export const PAPER = { low: 0.71, high: 0.39, patching: 0.74 };

export const CONSISTENCY_MEANING =
  "Each name of an entity goes into the same prompt. Consistency is the share of names that get the commonest first word.";

/** The commonest word, if two answers or more give it. */
export function agreedWord(words: readonly (string | null)[]): string | undefined {
  const counts = new Map<string, number>();
  for (const word of words) if (word) counts.set(word, (counts.get(word) ?? 0) + 1);
  const [first] = [...counts].toSorted((a, b) => b[1] - a[1]);
  return first && first[1] > 1 ? first[0] : undefined;
}
