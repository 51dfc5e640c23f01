import { expect, test } from "vitest";
import { peerStyle } from "../charts/series";
import { AMBIGUITY, VARIABILITY } from "../model/difficulty";
import { aLayer, aModel, aRun } from "../testing/fixtures";
import { aucSeries, probeSeries, rivalCurves, sweepSeries } from "./lines";

const model = aModel({
  run: aRun({ layers: [0, 4] }),
  layers: [
    { ...aLayer(0, null), ambiguityAuc: 0.9, ambiguityAriAuc: 0.1 },
    { ...aLayer(4, null), ambiguityAuc: 0.8, ambiguityAriAuc: 0.7 },
  ],
});
const rivals = { models: [aModel({ label: "unscored" }), model], baselines: [] };

test("a model is shown at its highest AUC of the score that is drawn", () => {
  expect(rivalCurves(rivals, AMBIGUITY, "f1")).toMatchObject([{ label: "gpt2, layer 0" }]);
  expect(rivalCurves(rivals, AMBIGUITY, "ari")).toMatchObject([{ label: "gpt2, layer 4" }]);
});

test("a model keeps its style when another has no line", () => {
  expect(aucSeries(rivals.models, AMBIGUITY, "f1")).toMatchObject([{ style: peerStyle(1) }]);
});

test("what has no score has no line", () => {
  expect(aucSeries(rivals.models, VARIABILITY, "f1")).toEqual([]);
  expect(sweepSeries(rivals)).toEqual([]);
  expect(probeSeries(model).map(({ label }) => label)).toEqual(["F1"]);
});

test("relative positions run from 0 to 1", () => {
  expect(probeSeries(model)[0]?.points.map(({ x }) => x)).toEqual([0, 1]);
});
