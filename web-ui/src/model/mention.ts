/** A sentence in three parts. */
export interface Excerpt {
  before: string;
  mention: string;
  after: string;
}

/** Where a mention stands: the sentence's id, and offsets in code points. */
export interface Place {
  id: string;
  start: number;
  end: number;
}

export interface Marked extends Excerpt, Place {
  entity: string | null;
  name: string | null;
}

/** A mention with its held-out assignment. */
export interface Assigned extends Marked {
  assigned: string | null;
  assignedName: string | null;
}

export function placeKey({ id, start, end }: Place): string {
  return `${start}-${end} ${id}`;
}

export function isMissed({ entity, assigned }: Assigned): boolean {
  return assigned !== null && assigned !== entity;
}
