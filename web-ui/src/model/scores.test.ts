import { expect, test } from "vitest";
import { aLayer, aReport, aRun } from "../testing/fixtures";
import { bestLayer, highest, liveHistory, liveLayer } from "./scores";

test("the best layer goes by held-out F1, and a tie goes to the earlier", () => {
  expect(bestLayer([aLayer(0, 0.1, 1), aLayer(1, 0.8), aLayer(2, 0.8)])?.layer).toBe(1);
});

test("no layer is best without a held-out score, but zero is a score", () => {
  expect(bestLayer([aLayer(0, null)])).toBeUndefined();
  expect(bestLayer([aLayer(0, null), aLayer(1, 0)])?.layer).toBe(1);
});

test("the live layer is the chosen one, or else the best, or else the last", () => {
  const report = aReport({ layers: [aLayer(0, 0.1), aLayer(1, 0.8)] });
  expect([0, null, 40].map((chosen) => liveLayer(report, chosen))).toEqual([0, 1, 1]);
  expect(liveLayer(aReport(), null)).toBe(2);
});

test("a layer's history is found by its place in the run, and keeps inner gaps", () => {
  const history = [null, 0.5, null].map((f1, time) => ({ time, f1: [0.1, f1] }));
  const report = aReport({ run: aRun({ layers: [4, 8] }), history });
  expect(liveHistory(report, 8)).toEqual([
    { time: 1, value: 0.5 },
    { time: 2, value: null },
  ]);
  expect(liveHistory(report, 1)).toEqual([]);
});

test("a negative score is still higher than none", () => {
  expect(highest([null, -1, -0.2], (score) => score)).toBe(-0.2);
  expect(highest([null], (score) => score)).toBeUndefined();
});
