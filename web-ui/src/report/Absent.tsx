import { Reason } from "../components/Reason";
import type { Analysis } from "../model/api";
import { foldsOf } from "../model/folds";
import { formatCountOf } from "../model/format";

export function NoScores({ analysis: { note, settings } }: { analysis: Analysis }) {
  const least = formatCountOf(settings.minMentions, "mention");
  return (
    <Reason>{note ?? `There are no scores: they need two entities with ${least} or more.`}</Reason>
  );
}

const NAMES = {
  sweep: "The dimension sweep",
  probe: "The linear probe",
  rsa: "RSA",
  patching: "Patching",
};

/** Names the flag that adds an analysis, unless it was given. */
export function NotRun({ analysis, name }: { analysis: Analysis; name: keyof typeof NAMES }) {
  return analysis.provenance.with.some((given) => given === name || given === "all") ? (
    <Reason>
      {NAMES[name]} was asked for, but gave no result on this corpus. See the warnings at the top.
    </Reason>
  ) : (
    <Reason>
      {NAMES[name]} was not run. Add it with <code>--with {name}</code>.
    </Reason>
  );
}

export function OneLayer() {
  return <Reason>Only one layer was scored, so there is no curve over layers.</Reason>;
}

export function NoHeldOut({ analysis: { layers, settings } }: { analysis: Analysis }) {
  return (
    <Reason>
      There is no held-out F1: the folds (by {foldsOf(layers[0], settings)}) leave too little to fit
      on. F1 alone fits and scores the same mentions, which flatters a small corpus.
    </Reason>
  );
}
