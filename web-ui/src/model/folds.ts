import type { LayerScores, Report } from "./api";
import { formatCount, formatCountOf } from "./format";

type Settings = Report["settings"];

/** The folds that a layer's held-out F1 used. An older report names them only in its settings. */
export function foldsOf(layer: LayerScores | undefined, settings: Settings): Settings["folds"] {
  return layer?.folds ?? settings.folds;
}

/** The mentions that a layer's held-out F1 leaves out. An older report left out none. */
export function leftOutOf(layer: LayerScores): number {
  return layer.heldOutLeftOut ?? 0;
}

/** For beside a held-out F1: "folds by document, 12 mentions left out". */
export function foldsInBrief(layer: LayerScores, settings: Settings): string {
  return `folds by ${foldsOf(layer, settings)}, ${formatCountOf(leftOutOf(layer), "mention")} left out`;
}

/** The same in whole sentences, with the reasons. */
export function foldsExplained(layer: LayerScores, settings: Settings): string {
  if (foldsOf(layer, settings) === "document") {
    const leftOut = leftOutOf(layer);
    return leftOut === 0
      ? "Whole documents are held out, and no mention is left out."
      : `Whole documents are held out. That leaves out ${formatCount(leftOut)} of` +
          ` ${formatCountOf(layer.mentions, "mention")}, whose entity no other fold has.`;
  }
  const why = settings.folds === "auto" ? ", since the records name too few documents" : "";
  return (
    `Single sentences are held out${why}, and no mention is left out.` +
    " Where sentences share a document, that flatters too."
  );
}

export const NO_HELD_OUT_SCORE =
  "A dash means that none of its mentions could be held out, as where one fold has all of an entity.";
