import type { AssignedMention, Marked } from "./api";

/** A sentence in three parts. */
export type Excerpt = Pick<Marked, "before" | "mention" | "after">;

/** Where a mention stands: the sentence's id, and offsets in code points. */
export type Place = Pick<Marked, "id" | "start" | "end">;

export function placeKey({ id, start, end }: Place): string {
  return `${start}-${end} ${id}`;
}

export function isMissed({ entity, assigned }: AssignedMention): boolean {
  return assigned !== null && assigned !== entity;
}
