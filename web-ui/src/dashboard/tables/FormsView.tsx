import { Card } from "../../components/Card";
import { Meter } from "../../components/Meter";
import type { FormRow } from "../../model/api";
import { NO_HELD_OUT_SCORE } from "../../model/folds";
import { formatCount, formatScore } from "../../model/format";
import { EntityLink } from "../EntityLink";
import { Loaded } from "../Loaded";
import { useAnswer, useLink } from "../scope";
import { DataTable, type TableSpec } from "./DataTable";

const SPEC: TableSpec<FormRow> = {
  unit: ["form", "forms"],
  sort: "-ambiguity",
  rowKey: ({ form }) => form,
  text: ({ form, topEntity, topEntityName }) => `${form} ${topEntityName} ${topEntity}`,
  columns: [
    {
      key: "form",
      label: "Form",
      meaning: "A mention's text, with its case kept.",
      value: ({ form }) => form,
      cell: ({ form }) => <FormLink form={form} />,
    },
    {
      key: "topEntity",
      label: "Most often names",
      meaning: "The entity that most of its mentions are labelled with.",
      value: ({ topEntityName }) => topEntityName,
      cell: ({ topEntity, topEntityName }) => <EntityLink id={topEntity} name={topEntityName} />,
    },
    {
      key: "mentions",
      label: "Mentions",
      meaning: "How often it names a scored entity.",
      width: 92,
      highFirst: true,
      value: ({ mentions }) => mentions,
      cell: ({ mentions }) => formatCount(mentions),
    },
    {
      key: "entities",
      label: "Entities",
      meaning: "How many scored entities it names.",
      width: 84,
      highFirst: true,
      value: ({ entities }) => entities,
      cell: ({ entities }) => formatCount(entities),
    },
    {
      key: "ambiguity",
      label: "Ambiguity",
      meaning:
        "The entropy of its entities: 0.69 is an even split between two. A dash if it names only one often enough.",
      width: 100,
      highFirst: true,
      value: ({ ambiguity }) => ambiguity,
      cell: ({ ambiguity }) => formatScore(ambiguity),
    },
    {
      key: "f1",
      label: "F1",
      meaning: "How well an ambiguous form's entities are told from each other. Not held out.",
      width: 80,
      minor: true,
      value: ({ f1 }) => f1,
      cell: ({ f1 }) => formatScore(f1),
    },
    {
      key: "accuracy",
      label: "Held-out accuracy",
      meaning: `The share of its held-out mentions that get their own entity from a fit that never saw them. ${NO_HELD_OUT_SCORE}`,
      width: 150,
      value: ({ heldOutAccuracy }) => heldOutAccuracy,
      cell: ({ heldOutAccuracy }) => <Meter value={heldOutAccuracy} />,
    },
  ],
};

function FormLink({ form }: { form: string }) {
  const link = useLink();
  return (
    <a class="entity" href={link("map", { form })} title={form}>
      <bdi class="name">{form}</bdi>
    </a>
  );
}

export function FormsView() {
  const query = useAnswer("forms");
  const layer = query.data && <span class="hint">layer {query.data.layer}</span>;
  return (
    <Card title="Which names mislead?" aside={layer}>
      <p class="hint">
        A form is a name as it is written. One that names several entities can only be read from its
        context. Open a form for its map and its sentences.
      </p>
      <Loaded query={query}>{({ forms }) => <DataTable spec={SPEC} rows={forms} />}</Loaded>
    </Card>
  );
}
