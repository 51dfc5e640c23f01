import { expect, test } from "vitest";
import { aLayer, aReport } from "../testing/fixtures";
import { foldsExplained, foldsInBrief } from "./folds";

const layer = aLayer(0, 0.5);
const auto = { ...aReport().settings, folds: "auto" } as const;

test("the folds that were used are named, and not the setting", () => {
  const byDocument = { ...layer, folds: "document", heldOutLeftOut: 12 } as const;
  expect(foldsInBrief(byDocument, auto)).toBe("folds by document, 12 mentions left out");
  expect(foldsExplained(byDocument, auto)).toContain(
    "documents are held out. That leaves out 12 of 100",
  );
});

test("only folds that fell back to sentences say why", () => {
  const bySentence = { ...layer, folds: "sentence", heldOutLeftOut: 0 } as const;
  expect(foldsExplained(bySentence, auto)).toContain("too few documents");
  expect(foldsExplained(bySentence, { ...auto, folds: "sentence" })).not.toContain("too few");
});

test("an older report used the folds of its settings, and left nothing out", () => {
  expect(foldsInBrief(layer, { ...auto, folds: "document" })).toBe(
    "folds by document, 0 mentions left out",
  );
});
