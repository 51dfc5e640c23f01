import * as Plot from "@observablehq/plot";
import { useCallback } from "preact/hooks";
import { formatCountOf, formatScore } from "../model/format";
import { MEASURES } from "../model/measures";
import type { LayerScores } from "../model/report";
import { bestLayer } from "../model/scores";
import { Chart, type Size } from "./Chart";
import { hover, LEAD_COLOUR, lineStyle, scoreAxis, scoreDomain } from "./marks";
import { Swatch } from "./Swatch";

interface Props {
  layers: readonly LayerScores[];
  /** Every layer of the run, so that the axis holds still while scores arrive. */
  runLayers: readonly number[];
}

const TICK_SPACING = 30;

export function LayerChart({ layers, runLayers }: Props) {
  const options = useCallback(
    (size: Size) => layerPlot(layers, runLayers, size),
    [layers, runLayers],
  );
  return (
    <figure class="figure">
      <figcaption class="legend">
        {MEASURES.map((measure) => (
          <span key={measure.key} title={measure.meaning}>
            <Swatch measure={measure} />
            {measure.label}
          </span>
        ))}
      </figcaption>
      <Chart label="Line chart of the scores by layer" options={options} />
    </figure>
  );
}

function layerPlot(
  layers: readonly LayerScores[],
  runLayers: readonly number[],
  { width }: Size,
): Plot.PlotOptions {
  const best = bestLayer(layers);
  const step = Math.ceil((runLayers.length * TICK_SPACING) / width);
  const ticks = runLayers.filter((_, index) => index % step === 0);
  return {
    marginTop: 26,
    marginRight: 16,
    marginBottom: 34,
    x: { domain: [Math.min(...runLayers), Math.max(...runLayers)], inset: 16 },
    y: { domain: scoreDomain(layers.flatMap((scores) => MEASURES.map(({ key }) => scores[key]))) },
    marks: [
      scoreAxis(6),
      Plot.axisX(ticks, {
        tickSize: 0,
        tickPadding: 7,
        tickFormat: "d",
        label: "Layer",
        labelAnchor: "center",
        labelArrow: false,
      }),
      best && bestMarks(best),
      // Reversed, so that the lead line lies on top.
      MEASURES.toReversed().map((measure) => {
        const style = lineStyle(measure);
        const position = { x: "layer", y: measure.key };
        const dotted = measure.key === "heldOutF1" || layers.length === 1;
        return [
          Plot.line(layers, { ...position, ...style }),
          dotted ? Plot.dot(layers, { ...position, fill: style.stroke, r: 3.5 }) : null,
        ];
      }),
      hover(
        layers,
        ({ layer }) => layer,
        ({ heldOutF1, f1 }) => heldOutF1 ?? f1,
        describe,
      ),
    ],
  };
}

function bestMarks(best: LayerScores): Plot.Markish {
  return [
    Plot.ruleX([best.layer], { stroke: LEAD_COLOUR, strokeOpacity: 0.1, strokeWidth: 22 }),
    Plot.text([best], {
      x: "layer",
      text: () => "best",
      frameAnchor: "top",
      dy: -16,
      fill: LEAD_COLOUR,
      fontWeight: 600,
    }),
    Plot.dot([best], { x: "layer", y: "heldOutF1", r: 7, stroke: LEAD_COLOUR }),
  ];
}

function describe(scores: LayerScores): string {
  return [
    `Layer ${scores.layer}, ${formatCountOf(scores.mentions, "mention")}`,
    ...MEASURES.map(({ key, label }) => `${formatScore(scores[key])}  ${label}`),
  ].join("\n");
}
