import * as Plot from "@observablehq/plot";
import { useCallback } from "preact/hooks";
import { formatClock, formatScore } from "../model/format";
import type { TimedValue } from "../model/scores";
import { Chart, type Size } from "./Chart";
import { hover, LEAD_COLOUR, scoreAxis, scoreDomain } from "./marks";

const DAY_MS = 86_400_000;
const SHORTEST_SPAN_MS = 10_000;

/** Live F1 over time. `points` must not be empty. */
export function LiveChart({ points }: { points: readonly TimedValue[] }) {
  const options = useCallback((size: Size) => livePlot(points, size), [points]);
  return <Chart label="Line chart of the live F1 over time" options={options} />;
}

function livePlot(points: readonly TimedValue[], { width }: Size): Plot.PlotOptions {
  const known = points.filter(({ value }) => value !== null);
  const start = points[0]?.time ?? 0;
  const end = Math.max(points.at(-1)?.time ?? 0, start + SHORTEST_SPAN_MS);
  const long = end - start > DAY_MS;
  const position = { x: "time", y: "value" };
  return {
    marginTop: 10,
    marginRight: 26,
    marginBottom: long ? 34 : 22,
    x: { type: "time", domain: [start, end] },
    y: { domain: scoreDomain(points.map(({ value }) => value)) },
    marks: [
      scoreAxis(3),
      Plot.axisX({
        ticks: Math.max(2, Math.floor(width / 130)),
        tickSize: 0,
        tickPadding: 8,
        tickFormat: long ? undefined : (time: Date) => formatClock(time.getTime()),
        label: null,
      }),
      Plot.line(points, { ...position, stroke: LEAD_COLOUR, strokeWidth: 2 }),
      Plot.dot(known.slice(-1), { ...position, fill: LEAD_COLOUR, r: 3.5 }),
      hover(
        known,
        ({ time }) => time,
        ({ value }) => value,
        ({ time, value }) => `${formatClock(time)}\n${formatScore(value)}  Live F1`,
      ),
    ],
  };
}
