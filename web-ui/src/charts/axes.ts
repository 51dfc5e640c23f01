import * as Plot from "@observablehq/plot";
import { bottomAxis, thinTicks } from "./marks";
import type { Series } from "./series";
import type { XAxis } from "./SeriesChart";
import { formatCountOf } from "../model/format";

/** Every x that a line has, ascending. */
export function positions(series: readonly Series[]): number[] {
  const all = series.flatMap(({ points }) => points.map(({ x }) => x));
  return [...new Set(all)].toSorted((a, b) => a - b);
}

export function layerAxis(layers: readonly number[]): XAxis {
  return {
    scale: { inset: 12 },
    marks: ({ width }) => bottomAxis(thinTicks(layers, width), "Layer"),
    describe: (layer) => `Layer ${layer}`,
  };
}

export function dimensionAxis(dimensions: readonly number[], inUse: number): XAxis {
  return {
    scale: { type: "log", inset: 12 },
    marks: () => [
      // Given a format string, a log scale would leave some ticks without a label.
      bottomAxis(dimensions, "Dimensions (log scale)", String),
      Plot.ruleX([inUse], { stroke: "var(--text)", strokeDasharray: "4 4" }),
      Plot.text([inUse], {
        x: (x: number) => x,
        text: () => `${inUse} in use`,
        frameAnchor: "top",
        dy: -16,
        fill: "var(--text)",
        fontWeight: 600,
      }),
    ],
    describe: (x) => formatCountOf(x, "dimension"),
  };
}

export const POSITION_AXIS: XAxis = {
  scale: { domain: [0, 1], inset: 12 },
  marks: () => bottomAxis([0, 0.2, 0.4, 0.6, 0.8, 1], "Relative layer position", ".1f"),
  describe: (x) => `Position ${x.toFixed(2)}`,
};

export const LOCAL_F1_AXIS: XAxis = {
  scale: { domain: [0, 1], inset: 12 },
  marks: () => bottomAxis([0, 0.2, 0.4, 0.6, 0.8, 1], "An entity's local F1", ".1f"),
  describe: (x) => `Local F1 ${x.toFixed(2)}`,
};
