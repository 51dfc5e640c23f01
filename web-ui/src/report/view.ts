import type { Analysis, ModelResult } from "../model/api";

/** What every section draws from. */
export interface View {
  analysis: Analysis;
  /** The model that the reader has picked, for whatever shows one model at a time. */
  model: ModelResult;
}

export function anyScores({ models }: Analysis): boolean {
  return models.some(({ layers }) => layers.length > 0);
}

/** "gpt2, layer 6". */
export function atLayer(label: string, layer: number | null): string {
  return layer === null ? label : `${label}, layer ${layer}`;
}

/** LDA gives at most one dimension fewer than there are entities. */
export function dimensionsInUse({ settings, entities }: Analysis): number {
  return Math.max(1, Math.min(settings.dimensions, entities - 1));
}
