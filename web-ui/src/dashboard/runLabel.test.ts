import { expect, test } from "vitest";
import { aRun } from "../testing/fixtures";
import { runLabel } from "./runLabel";

test("a model's only run goes by the model's name", () => {
  expect(runLabel(aRun(), [aRun(), aRun({ model: "bert", pooling: "mean" })])).toBe("gpt2");
});

test("runs of one model say how they differ", () => {
  const run = aRun({ pooling: "mean", layers: [0, 1, 2, 3, 6] });
  expect(runLabel(run, [run, aRun()])).toBe("gpt2 · mean pooling · layers 0–3, 6");
});
