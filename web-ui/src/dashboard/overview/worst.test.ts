import { expect, test } from "vitest";
import type { FormRow } from "../../model/api";
import { anEntity } from "../../testing/fixtures";
import { confusedForms, hardestEntities } from "./worst";

function aForm(form: string, mentions: number, heldOutAccuracy: number | null): FormRow {
  const top = { topEntity: "a", topEntityName: "A" };
  return { form, mentions, entities: 2, ...top, ambiguity: 0.5, f1: 0.5, heldOutAccuracy };
}

test("an entity without a held-out F1 is not among the hardest, but one with zero is", () => {
  const entities = [anEntity("left out", null), anEntity("half", 0.5), anEntity("zero", 0)];
  expect(hardestEntities(entities).map(({ entity }) => entity)).toEqual(["zero", "half"]);
});

test("a form without a held-out accuracy is not among the confused", () => {
  const forms = [aForm("left out", 90, null), aForm("rare", 10, 0), aForm("common", 100, 0.8)];
  expect(confusedForms(forms).map(({ form }) => form)).toEqual(["common", "rare"]);
});
