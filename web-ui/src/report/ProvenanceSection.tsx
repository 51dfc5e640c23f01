import { Facts } from "../components/Facts";
import { formatCount, formatCountOf } from "../model/format";
import { Section } from "./Section";
import type { View } from "./view";

export function ProvenanceSection({ analysis: { provenance, settings, models } }: View) {
  const facts = [
    ["Version", `referent ${provenance.version}`],
    ["Created", provenance.created],
    ["The paper", "Sakata et al., On Entity Identification in Language Models"],
    ["Corpus", provenance.file],
    ["Corpus SHA-256", provenance.sha256],
    [
      "Settings",
      `--min-mentions ${settings.minMentions} --dimensions ${settings.dimensions} --folds ${settings.folds}`,
    ],
    ["Further analyses", provenance.with.join(", ") || "none"],
    ["FastText", provenance.fasttext ?? "none"],
    ...models.map(({ run, mentions }) => [
      "Model",
      // Only a file of vectors has no revision, and how its vectors were made is unknown.
      (run.revision
        ? `${run.model} at revision ${run.revision}\n${run.pooling} pooling, ${run.precision}, `
        : `Vectors from ${run.model}\n`) +
        `width ${formatCount(run.width)}, ` +
        `${formatCountOf(run.layers.length, "layer")}, ${formatCountOf(mentions, "mention")}, run ${run.id}`,
    ]),
  ];
  return (
    <Section id="provenance" title="Provenance">
      <Facts facts={facts} />
    </Section>
  );
}
