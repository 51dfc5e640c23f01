import { expect, test } from "vitest";
import { searcher, sortRows } from "./rows";

const itself = [{ key: "it", value: (row: number | string | null) => row }];

test("a missing value goes last in both directions", () => {
  expect(sortRows([2, null, 10, 0], itself, "it")).toEqual([0, 2, 10, null]);
  expect(sortRows([2, null, 10, 0], itself, "-it")).toEqual([10, 2, 0, null]);
});

test("names sort as a reader expects, and an unknown column sorts nothing", () => {
  expect(sortRows(["Q10", "Zürich", "Q9", "éire"], itself, "it")).toEqual([
    "éire",
    "Q9",
    "Q10",
    "Zürich",
  ]);
  expect(sortRows([2, 1], itself, "gone")).toEqual([2, 1]);
});

test("a search needs every word, in any order, case or accent, and knows no patterns", () => {
  const find = searcher(["São Paulo", "Paulo Coelho", "C++ (language)"], String);
  expect(find(" PAULO sao")).toEqual(["São Paulo"]);
  expect(find("+ (")).toEqual(["C++ (language)"]);
  expect(find(" ")).toHaveLength(3);
});
