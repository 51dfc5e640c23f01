import { BASELINE_STYLES, peerStyle, type Series } from "../charts/series";
import type { PatchedLayer, Patching } from "../model/api";
import { PAPER } from "../model/consistency";
import { formatBounds, formatCountOf } from "../model/format";

function level(label: string, style: Series["style"], y: number, xs: number[]): Series {
  return { label, style, level: true, points: xs.map((x) => ({ x, y })) };
}

export function accuracyByLayer({ layers, chance }: Patching): Series[] {
  const xs = layers.map(({ layer }) => layer);
  return [
    {
      label: "Patched",
      style: peerStyle(0),
      points: layers.map(({ layer, accuracy, interval }) => ({
        x: layer,
        y: accuracy,
        interval,
        note: formatBounds(interval),
      })),
    },
    {
      label: "No patch",
      style: { ...peerStyle(1), strokeWidth: 1.6 },
      points: layers.map(({ layer, baseline, baselineInterval }) => ({
        x: layer,
        y: baseline,
        interval: baselineInterval,
        note: formatBounds(baselineInterval),
      })),
    },
    level("Chance", BASELINE_STYLES.spelling, chance, xs),
    level("The paper's best", BASELINE_STYLES.random, PAPER.patching, xs),
  ];
}

export function accuracyByF1({ bins }: PatchedLayer, chance: number): Series[] {
  return [
    {
      label: "Mean accuracy in a bin of entities",
      style: peerStyle(0),
      points: bins.map(({ f1, accuracy, entities }) => ({
        x: f1,
        y: accuracy,
        note: formatCountOf(entities, "entity", "entities"),
      })),
    },
    level("Chance", BASELINE_STYLES.spelling, chance, [0, 1]),
  ];
}

/** The best of many layers is above chance by luck alone, so this goes by the intervals. */
export function patchingVerdict({ layers, chance }: Patching): string {
  const clear = layers
    .filter(({ interval, baseline }) => interval.low > Math.max(chance, baseline))
    .map(({ layer }) => layer);
  if (clear.length === 0) {
    return "No layer is clearly above both chance and the accuracy without a patch.";
  }
  const where = `${clear.length === 1 ? "layer" : "layers"} ${clear.join(", ")}`;
  return `The interval lies above both chance and the accuracy without a patch at ${where}, of ${layers.length} tried.`;
}
