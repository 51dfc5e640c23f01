import type { EntityRow, FormRow } from "../../model/api";

/** Those with a held-out mistake, lowest F1 first, and among equals the most mentioned. */
export function hardestEntities(entities: readonly EntityRow[]): EntityRow[] {
  const score = ({ heldOutF1 }: EntityRow) => heldOutF1 ?? 1;
  return entities
    .filter((entity) => score(entity) < 1)
    .sort((a, b) => score(a) - score(b) || b.mentions - a.mentions);
}

/** The ambiguous forms with a held-out mistake, the one with most mistakes first. */
export function confusedForms(forms: readonly FormRow[]): FormRow[] {
  return forms
    .filter((form) => form.ambiguity !== null && mistakes(form) > 0)
    .sort((a, b) => mistakes(b) - mistakes(a));
}

/** An estimate, since the accuracy does not cover the mentions that document folds leave out. */
function mistakes({ mentions, heldOutAccuracy }: FormRow): number {
  return mentions * (1 - (heldOutAccuracy ?? 1));
}
