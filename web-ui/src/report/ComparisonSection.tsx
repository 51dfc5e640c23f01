import { Table } from "../components/Table";
import type { ModelResult } from "../model/api";
import { leftOutOf } from "../model/folds";
import { formatBounds, formatCount, formatScore, MISSING } from "../model/format";
import { Section } from "./Section";
import type { View } from "./view";

const COLUMNS = [
  "Model",
  "Layer",
  "Held-out F1",
  "95% interval",
  "Earliest layer",
  "F1",
  "ARI",
  "Ambiguity AUC",
  "Variability AUC",
  "Mentions",
  "Left out",
];

export function ComparisonSection({ analysis }: View) {
  return (
    <Section id="comparison" title="Models compared">
      <p class="hint">
        Each model at its advised layer, or without advice at its best by F1. The earliest layer is
        the first that is not clearly worse; pick a model at the top for its details. Under document
        folds, held-out F1 leaves out the mentions whose entity no other fold has.
      </p>
      <Table label="Table of the models" columns={COLUMNS} class="roomy scores">
        <tbody>
          {analysis.models.map((model) => (
            <Row key={model.label} {...model} />
          ))}
        </tbody>
      </Table>
    </Section>
  );
}

function Row({ label, layers, shownLayer, advice, mentions }: ModelResult) {
  const scores = layers.find(({ layer }) => layer === shownLayer);
  return (
    <tr data-testid="model-row">
      <th scope="row" class="words">
        <bdi>{label}</bdi>
      </th>
      <td>{shownLayer ?? MISSING}</td>
      <td class="heldOutF1">{formatScore(scores?.heldOutF1)}</td>
      <td class="covered">{formatBounds(advice?.heldOutF1)}</td>
      <td>{advice?.earliestLayer ?? MISSING}</td>
      {(["f1", "ari", "ambiguityAuc", "variabilityAuc"] as const).map((key) => (
        <td key={key}>{formatScore(scores?.[key])}</td>
      ))}
      <td class="covered">{formatCount(mentions)}</td>
      <td class="covered">{scores ? formatCount(leftOutOf(scores)) : MISSING}</td>
    </tr>
  );
}
