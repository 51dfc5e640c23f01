import type { Marked } from "../../model/api";

/** The mentions of one entity on the map. */
export interface Group {
  entity: string;
  name: string | null;
  mentions: number;
  colour: string;
  symbol: (typeof SYMBOLS)[number];
}

const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star"] as const;
const COLOURS = 7;

/**
 * Entities in the order chosen, then the most mentioned first. Colour and shape both differ, and
 * as their counts are coprime, no pair of them repeats among the first 42.
 */
export function groupsOf(points: readonly Marked[], chosen: readonly string[]): Group[] {
  const found = new Map<string, Pick<Group, "entity" | "name" | "mentions">>();
  for (const point of points) {
    const entity = point.entity ?? "";
    found.set(entity, {
      entity,
      name: point.name,
      mentions: (found.get(entity)?.mentions ?? 0) + 1,
    });
  }
  return [...found.values()]
    .sort(
      (a, b) =>
        chosen.indexOf(a.entity) - chosen.indexOf(b.entity) ||
        b.mentions - a.mentions ||
        a.entity.localeCompare(b.entity),
    )
    .map((group, index) => ({
      ...group,
      colour: `var(--group-${index % COLOURS})`,
      symbol: SYMBOLS[index % SYMBOLS.length] ?? "circle",
    }));
}
