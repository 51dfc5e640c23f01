import { expect, test } from "vitest";
import { aBin, aLayer } from "../testing/fixtures";
import { AMBIGUITY, aucOf, sharedBins, spreadLayers, VARIABILITY } from "./difficulty";

test("each difficulty and score has its own AUC", () => {
  const layer = { ...aLayer(0, null), ambiguityAuc: 0.1, variabilityAriAuc: 0.4 };
  expect(aucOf(layer, AMBIGUITY, "f1")).toBe(0.1);
  expect(aucOf(layer, AMBIGUITY, "ari")).toBeNull();
  expect(aucOf(layer, VARIABILITY, "ari")).toBe(0.4);
});

test("a bin shows the first curve's count, and no curve's bin is lost", () => {
  const bins = sharedBins([[aBin(0.5, 7)], [aBin(0.25, 2), aBin(0.5, 6)]]);
  expect(bins).toEqual([aBin(0.25, 2), aBin(0.5, 7)]);
});

test("a deep model shows its first, last and best layers among a few", () => {
  const layers = Array.from({ length: 13 }, (_, layer) => aLayer(layer, null));
  expect(spreadLayers(layers, layers[5]).map(({ layer }) => layer)).toEqual([0, 4, 5, 8, 12]);
  expect(spreadLayers(layers.slice(0, 5), undefined)).toHaveLength(5);
});
