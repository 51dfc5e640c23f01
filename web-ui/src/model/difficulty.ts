import type { Bin, Curves, LayerScores } from "./api";

export type CurveScore = "f1" | "ari";

export const SCORE_LABELS: Record<CurveScore, string> = { f1: "F1", ari: "ARI" };

export interface Difficulty {
  key: "ambiguity" | "variability";
  label: string;
  /** What a bin counts: one, and many. */
  unit: [string, string];
  axis: string;
  meaning: string;
  /** Why a curve can have no bin. */
  whyNone: (minMentions: number) => string;
}

export const AMBIGUITY: Difficulty = {
  key: "ambiguity",
  label: "Ambiguity",
  unit: ["form", "forms"],
  axis: "Ambiguity (entropy)",
  meaning: "Further right, a form is split more evenly among more entities.",
  whyNone: (minMentions) =>
    `No form is ambiguous: none names two entities with ${minMentions} or more mentions each.`,
};

export const VARIABILITY: Difficulty = {
  key: "variability",
  label: "Variability",
  unit: ["entity", "entities"],
  axis: "Variability (edit distance)",
  meaning: "Further right, an entity's forms are spelled less alike.",
  whyNone: () => "No entity is scored.",
};

export const DIFFICULTIES = [AMBIGUITY, VARIABILITY];

export function aucOf(curves: Curves, { key }: Difficulty, score: CurveScore): number | null {
  return curves[score === "f1" ? (`${key}Auc` as const) : (`${key}AriAuc` as const)];
}

/** The bins that any of the curves has, easiest first, each with the first such curve's count. */
export function sharedBins(curves: readonly (readonly Bin[])[]): Bin[] {
  return curves
    .flat()
    .filter((bin, index, all) => all.findIndex(({ from }) => from === bin.from) === index)
    .toSorted((a, b) => a.from - b.from);
}

/** Few enough layers to tell their lines apart: evenly spread, and `kept` among them. */
export function spreadLayers(
  layers: readonly LayerScores[],
  kept: LayerScores | undefined,
): LayerScores[] {
  if (layers.length <= 5) return [...layers];
  const places = [0, 1, 2, 3].map((step) => Math.round((step * (layers.length - 1)) / 3));
  return layers.filter((scores, index) => scores === kept || places.includes(index));
}
