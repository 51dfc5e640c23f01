import { expect, test } from "vitest";
import { palest, shade } from "./heat";

test.each([
  { values: [1, 0.64, null], floor: 0.6 },
  { values: [1, -0.2], floor: 0 },
  { values: [1, 1], floor: 0.9 },
  { values: [null], floor: 0.9 },
])("the colours of $values start at $floor", ({ values, floor }) => {
  expect(palest({ labels: [], values: [values] })).toBe(floor);
});

test("a negative correlation has its own hue", () => {
  expect(shade(0.8, 0.6)).toContain("var(--heat) 50%");
  expect(shade(-0.3, 0)).toContain("var(--heat-negative) 30%");
});
