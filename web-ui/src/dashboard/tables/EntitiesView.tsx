import { Card } from "../../components/Card";
import { Meter } from "../../components/Meter";
import type { EntityRow } from "../../model/api";
import { NO_HELD_OUT_SCORE } from "../../model/folds";
import { formatCount, formatScore } from "../../model/format";
import { EntityLink } from "../EntityLink";
import { Loaded } from "../Loaded";
import { useAnswer } from "../scope";
import { DataTable, type TableSpec } from "./DataTable";

const SPEC: TableSpec<EntityRow> = {
  unit: ["entity", "entities"],
  sort: "heldOutF1",
  rowKey: ({ entity }) => entity,
  text: ({ entity, name, type }) => `${name} ${entity} ${type ?? ""}`,
  columns: [
    {
      key: "name",
      label: "Entity",
      meaning: "Its name, or else its commonest form, and then its id.",
      value: ({ name }) => name,
      cell: ({ entity, name }) => <EntityLink id={entity} name={name} />,
    },
    {
      key: "confusedWith",
      label: "Most often taken for",
      meaning: "The other entity that gets most of its held-out mentions.",
      value: ({ confusedWith, confusedWithName }) => confusedWithName ?? confusedWith,
      cell: ({ confusedWith, confusedWithName }) =>
        confusedWith !== null && <EntityLink id={confusedWith} name={confusedWithName} />,
    },
    {
      key: "mentions",
      label: "Mentions",
      meaning: "How often the corpus names it.",
      width: 92,
      highFirst: true,
      value: ({ mentions }) => mentions,
      cell: ({ mentions }) => formatCount(mentions),
    },
    {
      key: "forms",
      label: "Forms",
      meaning: "In how many ways it is written.",
      width: 80,
      highFirst: true,
      minor: true,
      value: ({ forms }) => forms,
      cell: ({ forms }) => formatCount(forms),
    },
    {
      key: "variability",
      label: "Variability",
      meaning: "How unalike its forms are spelled, from 0 to 1.",
      width: 100,
      highFirst: true,
      value: ({ variability }) => variability,
      cell: ({ variability }) => formatScore(variability),
    },
    {
      key: "f1",
      label: "F1",
      meaning:
        "How well its cluster matches its mentions, with the fit made on these same mentions.",
      width: 80,
      minor: true,
      value: ({ f1 }) => f1,
      cell: ({ f1 }) => formatScore(f1),
    },
    {
      key: "heldOutF1",
      label: "Held-out F1",
      meaning: "The same, with each mention assigned by a fit that never saw it. Trust this one.",
      width: 140,
      value: ({ heldOutF1 }) => heldOutF1,
      cell: ({ heldOutF1 }) => <Meter value={heldOutF1} />,
    },
  ],
};

export function EntitiesView() {
  const query = useAnswer("entities");
  const layer = query.data && <span class="hint">layer {query.data.layer}</span>;
  return (
    <Card title="Which entities get confused?" aside={layer}>
      <p class="hint">
        A low held-out F1 means that its mentions are taken for others, or theirs for it.{" "}
        {NO_HELD_OUT_SCORE} Open an entity to read the sentences.
      </p>
      <Loaded query={query}>{({ entities }) => <DataTable spec={SPEC} rows={entities} />}</Loaded>
    </Card>
  );
}
