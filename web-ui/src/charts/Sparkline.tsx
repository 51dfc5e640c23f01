import * as Plot from "@observablehq/plot";
import { useCallback } from "preact/hooks";
import type { TimedValue } from "../model/scores";
import { Chart } from "./Chart";
import { LEAD_COLOUR } from "./marks";

interface Props {
  label: string;
  points: readonly TimedValue[];
}

/** The shape of a quantity's recent past, from zero up and without axes. */
export function Sparkline({ label, points }: Props) {
  const options = useCallback((): Plot.PlotOptions => {
    const position = { x: "time", y: "value" };
    return {
      margin: 2,
      x: { axis: null },
      y: { axis: null, domain: [0, Math.max(1, ...points.map(({ value }) => value ?? 0))] },
      marks: [
        Plot.ruleY([0], { stroke: "var(--line)" }),
        Plot.areaY(points, { ...position, fill: LEAD_COLOUR, fillOpacity: 0.12 }),
        Plot.line(points, { ...position, stroke: LEAD_COLOUR }),
      ],
    };
  }, [points]);
  return <Chart label={label} options={options} />;
}
