import type { Marked } from "./mention";

export interface Watch {
  assignLayer: number | null;
  frozen: boolean;
  /** Epoch milliseconds. */
  frozenAt: number | null;
  /** Those that arrived after the freeze. */
  watchedSentences: number;
  assigned: number;
  unknown: number;
  /** Newest first. */
  alerts: Alert[];
}

export interface Alert {
  id: string;
  entity: string;
  name: string | null;
  takenFor: string;
  takenForName: string | null;
  /** The record's `time` as given, or else when it arrived, in ISO 8601. */
  since: string;
  raisedAt: number;
  recent: { taken: number; of: number };
  earlier: { taken: number; of: number };
  p: number;
  active: boolean;
  text: string;
}

export interface Suspect extends Marked {
  suggested: string;
  suggestedName: string | null;
  margin: number;
}

export interface Duplicate {
  a: string;
  aName: string | null;
  b: string;
  bName: string | null;
  rate: number;
  confused: number;
  mentions: number;
}

export const SUSPECTS_MEANING =
  "Mentions that lie nearer to another entity than to their label's, when held out. The wider the margin, the surer the model; it can be the one that is wrong.";

export const DUPLICATES_MEANING =
  "Pairs of ids whose held-out mentions are taken for each other. Two ids of one entity that use different aliases are missed.";

export const MARGIN_MEANING =
  "1 minus the nearer distance over the further one: 0 is a tie, and 1 lies on the nearer centroid.";

export function activeAlerts({ alerts }: Watch): Alert[] {
  return alerts.filter(({ active }) => active);
}
