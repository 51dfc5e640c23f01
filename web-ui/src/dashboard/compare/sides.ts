import type { EntityRow, LayerScores, Report } from "../../model/api";
import { bestLayer } from "../../model/scores";
import { runLabel } from "../runLabel";

export interface Side {
  /** Whatever tells it from the other side. */
  label: string;
  report: Report;
  best: LayerScores | undefined;
}

export function sidesOf(a: Report, b: Report): [Side, Side] {
  function side(report: Report): Side {
    const parts = [
      ...(a.corpus === b.corpus ? [] : [report.corpus]),
      ...(a.run.id === b.run.id ? [] : [runLabel(report.run, [a.run, b.run])]),
    ];
    return { label: parts.join(", "), report, best: bestLayer(report.layers) };
  }
  return [side(a), side(b)];
}

export interface Change {
  entity: string;
  name: string;
  a: number;
  b: number;
}

/** The entities with a held-out F1 on both sides, the widest difference first. */
export function changes(a: readonly EntityRow[], b: readonly EntityRow[]): Change[] {
  const others = new Map(b.map(({ entity, heldOutF1 }) => [entity, heldOutF1]));
  return a
    .flatMap(({ entity, name, heldOutF1 }) => {
      const other = others.get(entity) ?? null;
      return heldOutF1 === null || other === null ? [] : [{ entity, name, a: heldOutF1, b: other }];
    })
    .sort((x, y) => Math.abs(y.b - y.a) - Math.abs(x.b - x.a));
}
