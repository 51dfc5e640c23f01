import type { ComponentChildren } from "preact";
import type { LayerScores, Report } from "../model/api";
import { foldsExplained } from "../model/folds";

interface Props {
  /** The layer whose folds are described, if any has a held-out F1. */
  best: LayerScores | undefined;
  settings: Report["settings"];
  /** How to read the chart below. */
  children: ComponentChildren;
}

/** Says why held-out F1 is the score to go by, and what it held out. */
export function TrustHeldOut({ best, settings, children }: Props) {
  return (
    <p class="hint" data-testid="folds">
      Trust held-out F1: it scores mentions that the fit never saw, while F1 fits and scores the
      same ones, which flatters a small corpus. {best && foldsExplained(best, settings)} {children}
    </p>
  );
}
