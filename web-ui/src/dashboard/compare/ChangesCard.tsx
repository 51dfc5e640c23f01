import { Card } from "../../components/Card";
import { Meter } from "../../components/Meter";
import { Table } from "../../components/Table";
import type { Answers } from "../../model/api";
import { apiUrl } from "../../feed/urls";
import { useQuery } from "../../feed/useQuery";
import { formatCountOf, formatDifference } from "../../model/format";
import { EntityLink } from "../EntityLink";
import { Loaded } from "../Loaded";
import { revisionOf, useScope } from "../scope";
import { type Change, changes, type Side } from "./sides";

const LISTED = 15;

export function ChangesCard({ sides }: { sides: [Side, Side] }) {
  const [a, b] = [useEntities(sides[0]), useEntities(sides[1])];
  const data = a.data && b.data && changes(a.data.entities, b.data.entities);
  const shared = data && (
    <span class="hint">{formatCountOf(data.length, "entity", "entities")} held out in both</span>
  );
  return (
    <Card title="The entities that differ most" aside={shared}>
      <p class="hint">By held-out F1. An entity with few mentions can differ by chance.</p>
      <Loaded query={{ data, error: a.error ?? b.error, loading: false }}>
        {(all) => <Changes sides={sides} all={all} />}
      </Loaded>
    </Card>
  );
}

function useEntities({ report }: Side) {
  const { live } = useScope();
  return useQuery<Answers["entities"]>(apiUrl(report, "entities"), revisionOf(report, live));
}

function Changes({ sides, all }: { sides: readonly Side[]; all: readonly Change[] }) {
  if (all.length === 0) return <p class="empty">No entity id has a held-out F1 in both.</p>;
  const columns = ["Entity", ...sides.map(({ label }) => label), "Difference"];
  return (
    <Table label="Table of the entities that differ most" columns={columns} class="roomy sides">
      <tbody>
        {all.slice(0, LISTED).map(({ entity, name, a, b }) => (
          <tr key={entity}>
            <th scope="row" class="words">
              <EntityLink id={entity} name={name} />
            </th>
            <td>
              <Meter value={a} />
            </td>
            <td>
              <Meter value={b} />
            </td>
            <td>{formatDifference(b - a)}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
