export interface Measure {
  /** The field of a layer's scores, and the suffix of its colour in `theme.css`. */
  key: "heldOutF1" | "f1" | "purity" | "inversePurity" | "ari";
  label: string;
  meaning: string;
}

export const MEASURES: readonly Measure[] = [
  {
    key: "heldOutF1",
    label: "Held-out F1",
    meaning: "F1 when each mention is assigned by a projection and centroids fitted without it.",
  },
  { key: "f1", label: "F1", meaning: "The harmonic mean of Purity and Inverse Purity." },
  {
    key: "purity",
    label: "Purity",
    meaning: "The share of mentions that belong to the most frequent entity of their cluster.",
  },
  {
    key: "inversePurity",
    label: "Inverse Purity",
    meaning: "The share of mentions that lie in their own entity's cluster.",
  },
  {
    key: "ari",
    label: "ARI",
    meaning: "Adjusted Rand index: how well clusters agree with entities; 0 is chance.",
  },
];
