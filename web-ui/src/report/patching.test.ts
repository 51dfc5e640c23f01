import { expect, test } from "vitest";
import type { PatchedLayer } from "../model/api";
import { patchingVerdict } from "./patching";

function aLayer(layer: number, low: number, baseline: number): PatchedLayer {
  const interval = { value: low + 0.05, low, high: low + 0.1 };
  const baselineInterval = { value: baseline, low: baseline - 0.05, high: baseline + 0.05 };
  return {
    layer,
    accuracy: low + 0.05,
    interval,
    baseline,
    baselineInterval,
    sameName: 0,
    entities: 9,
    r: null,
    slope: null,
    bins: [],
  };
}

test("a layer counts only if its interval clears both chance and the baseline", () => {
  const layers = [aLayer(0, 0.49, 0.4), aLayer(1, 0.55, 0.6), aLayer(2, 0.65, 0.6)];
  const patching = { note: null, mentions: 400, chance: 0.5, layers };
  expect(patchingVerdict(patching)).toContain("at layer 2, of 3");
  expect(patchingVerdict({ ...patching, layers: layers.slice(0, 2) })).toMatch(/^No layer/);
});
