import type { Alert, Watch } from "./api";

export const SUSPECTS_MEANING =
  "Mentions that lie nearer to another entity than to their label's, when held out. The wider the margin, the surer the model; it can be the one that is wrong.";

export const DUPLICATES_MEANING =
  "Pairs of ids whose held-out mentions are taken for each other. Two ids of one entity that use different aliases are missed.";

export const MARGIN_MEANING =
  "1 minus the nearer distance over the further one: 0 is a tie, and 1 lies on the nearer centroid.";

export function activeAlerts({ alerts }: Watch): Alert[] {
  return alerts.filter(({ active }) => active);
}
