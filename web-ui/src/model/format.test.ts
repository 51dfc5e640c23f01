import { expect, test } from "vitest";
import {
  formatBounds,
  formatDifference,
  formatRange,
  formatCountOf,
  formatDuration,
  formatRate,
  formatScore,
} from "./format";

test("a score has three decimals, and no negative zero", () => {
  expect([1, 0.9126, -0.02, -0.0001].map(formatScore)).toEqual([
    "1.000",
    "0.913",
    "-0.020",
    "0.000",
  ]);
});

test("a missing score is a dash", () => {
  expect([null, undefined, NaN].map(formatScore)).toEqual(["–", "–", "–"]);
});

test("a count is grouped, and agrees with its noun", () => {
  expect(formatCountOf(1, "entity", "entities")).toBe("1 entity");
  expect(formatCountOf(164516, "mention")).toBe("164,516 mentions");
});

test("only a slow rate keeps a decimal", () => {
  expect([0, 0.4, 9.96, 1234.5].map(formatRate)).toEqual(["0", "0.4", "10", "1,235"]);
});

test("a duration takes the unit that suits it", () => {
  expect([0.2, 89, 120, 9000].map(formatDuration)).toEqual(["1 s", "89 s", "2 min", "2.5 h"]);
});

test("a difference has a sign unless it rounds to zero", () => {
  expect([0.012, -0.03, 0.0001].map(formatDifference)).toEqual(["+0.012", "-0.030", "0.000"]);
});

test("intervals and bins read as ranges", () => {
  expect(formatBounds({ low: 0.9, high: 0.9344 })).toBe("0.900 to 0.934");
  expect(formatBounds(null)).toBe("–");
  expect(formatRange({ from: 0.1 * 3, to: 0.4 })).toBe("0.3 to 0.4");
});
