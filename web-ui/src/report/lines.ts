import { lineStyle } from "../charts/marks";
import { BASELINE_STYLES, type Line, peerStyle, type Series } from "../charts/series";
import type { CurveLine } from "../components/CurvePanel";
import type { Analysis, Baseline, ModelResult, Sweep } from "../model/api";
import { aucOf, type CurveScore, type Difficulty, spreadLayers } from "../model/difficulty";
import { highest } from "../model/scores";
import { atLayer } from "./view";

type Rivals = Pick<Analysis, "models" | "baselines">;

function baselineLine({ label, name }: Baseline): Line {
  return { label, style: BASELINE_STYLES[name] };
}

function topLayer({ layers }: ModelResult, difficulty: Difficulty, score: CurveScore) {
  return highest(layers, (scores) => aucOf(scores, difficulty, score));
}

/** Each model at its layer of highest AUC, then the baselines. */
export function rivalCurves(
  { models, baselines }: Rivals,
  difficulty: Difficulty,
  score: CurveScore,
): CurveLine[] {
  return [
    ...models.flatMap((model, index) => {
      const curves = topLayer(model, difficulty, score);
      return curves
        ? [{ label: atLayer(model.label, curves.layer), style: peerStyle(index), curves }]
        : [];
    }),
    ...baselines.map((baseline) => ({ ...baselineLine(baseline), curves: baseline })),
  ];
}

/** A few of a model's layers. The one of highest AUC gets the lead style. */
export function layerCurves(
  model: ModelResult,
  difficulty: Difficulty,
  score: CurveScore,
): CurveLine[] {
  const top = topLayer(model, difficulty, score);
  const spread = spreadLayers(model.layers, undefined); // so that a layer looks alike in each chart
  return spreadLayers(model.layers, top).map((curves) => ({
    label: `Layer ${curves.layer}`,
    style:
      curves === top
        ? peerStyle(0)
        : { ...peerStyle(spread.indexOf(curves) + 1), strokeWidth: 1.6 },
    curves,
  }));
}

export function aucSeries(
  models: readonly ModelResult[],
  difficulty: Difficulty,
  score: CurveScore,
): Series[] {
  return models
    .map(({ label, layers }, index) => ({
      label,
      style: peerStyle(index),
      points: layers.map((scores) => ({ x: scores.layer, y: aucOf(scores, difficulty, score) })),
    }))
    .filter(hasScore);
}

export function sweepSeries({ models, baselines }: Rivals): (Series & Pick<Sweep, "plateau">)[] {
  return [
    ...models.map(({ label, sweep }, index) => ({
      label: atLayer(label, sweep?.layer ?? null),
      style: peerStyle(index),
      sweep,
    })),
    ...baselines.map((baseline) => ({ ...baselineLine(baseline), sweep: baseline.sweep })),
  ]
    .map(({ sweep, ...line }) => ({
      ...line,
      plateau: sweep?.plateau ?? null,
      points: sweep?.points.map(({ dimensions, f1 }) => ({ x: dimensions, y: f1 })) ?? [],
    }))
    .filter(hasScore);
}

/** The clustering's and the probe's F1, over the layer as a share of the run's last layer. */
export function probeSeries({ run, layers, probe }: ModelResult): Series[] {
  const last = Math.max(1, ...run.layers);
  const points = <T extends { layer: number }>(
    rows: T[] | null,
    score: (row: T) => number | null,
  ) =>
    rows?.map((row) => ({ x: row.layer / last, y: score(row), note: `layer ${row.layer}` })) ?? [];
  return [
    {
      label: "Held-out F1",
      style: lineStyle({ key: "heldOutF1" }),
      points: points(layers, (row) => row.heldOutF1),
    },
    { label: "F1", style: lineStyle({ key: "f1" }), points: points(layers, (row) => row.f1) },
    { label: "Probe, macro F1", style: peerStyle(2), points: points(probe, (row) => row.macroF1) },
    { label: "Probe, micro F1", style: peerStyle(3), points: points(probe, (row) => row.microF1) },
  ].filter(hasScore);
}

function hasScore({ points }: Series): boolean {
  return points.some(({ y }) => y !== null);
}
