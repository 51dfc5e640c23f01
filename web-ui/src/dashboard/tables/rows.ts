import type { ComponentChildren } from "preact";

export interface Column<T> {
  /** Names it in the URL. */
  key: string;
  label: string;
  meaning: string;
  /** What it sorts by. Null goes last either way. */
  value: (row: T) => number | string | null;
  cell: (row: T) => ComponentChildren;
  /** In pixels. Columns of words have none, and share the rest. */
  width?: number;
  /** The first click puts the highest first. */
  highFirst?: boolean;
  /** Left out on a narrow screen. */
  minor?: boolean;
}

const collator = new Intl.Collator("en", { numeric: true });

/** `sort` is a column's key, after a minus sign for descending. Equal rows keep their order. */
export function sortRows<T>(
  rows: readonly T[],
  columns: readonly Pick<Column<T>, "key" | "value">[],
  sort: string,
): readonly T[] {
  const column = columns.find(({ key }) => key === sort.replace(/^-/, ""));
  if (!column) return rows;
  const sign = sort.startsWith("-") ? -1 : 1;
  return rows.toSorted((first, second) => {
    const [a, b] = [column.value(first), column.value(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
  });
}

/** Without case and accents, so that "sao" finds "São". */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase();
}

/** A search of the rows, which keeps those whose text has every word typed. */
export function searcher<T>(
  rows: readonly T[],
  text: (row: T) => string,
): (search: string) => readonly T[] {
  let texts: string[] | undefined;
  return (search) => {
    const words = fold(search).split(/\s+/).filter(Boolean);
    if (words.length === 0) return rows;
    const folded = (texts ??= rows.map((row) => fold(text(row))));
    return rows.filter((_, index) => words.every((word) => folded[index]?.includes(word)));
  };
}

export function mostMentioned<T extends { mentions: number }>(rows: readonly T[]): T[] {
  return rows.toSorted((a, b) => b.mentions - a.mentions);
}
