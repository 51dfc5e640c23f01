import { Card } from "../components/Card";
import { Table } from "../components/Table";
import type { SubstitutedModel } from "../model/api";
import { formatCountOf } from "../model/format";
import { ModelName } from "./FindingsCard";
import { MeanCell } from "./MeanCell";
import { SUBSTITUTIONS } from "./terms";

const COLUMNS = ["random-mention", "type-invariant", "most-frequent"] as const;
const SHIFTS = ["frequency", "topic"] as const;

/** The paper's table 2. */
export function CorrelationsCard({ models }: { models: readonly SubstitutedModel[] }) {
  const documents = Math.min(
    ...models.flatMap(({ correlations }) => correlations.map((one) => one.documents)),
  );
  // Fisher's transformation, at 95%.
  const chance = Math.tanh(1.96 / Math.sqrt(documents - 3));
  return (
    <Card
      id="table-2"
      title="Which substitutes do the harm?"
      aside={<span class="hint">The paper's table 2</span>}
    >
      <p class="hint">
        Pearson's r of a document's loss with the mean shift of its names, and the 95% interval over
        seeds. The frequency shift is how much rarer a substitute is, in logarithms. The topic shift
        is the KL divergence between the two names' topics. A dash means that the shift or the loss
        never varied.
      </p>
      {Number.isFinite(chance) && (
        <p class="hint">
          The seeds share their documents, so an interval can leave out zero by the luck of the
          sample. With {formatCountOf(documents, "document")}, an r within about {chance.toFixed(2)}{" "}
          of zero may be chance.
        </p>
      )}
      <Table
        label="Correlations of the loss with the shifts"
        columns={["Model", "Shift", ...COLUMNS.map((column) => SUBSTITUTIONS[column].label)]}
      >
        {models.map((model, index) => (
          <tbody key={index}>
            {SHIFTS.map((shift, row) => (
              <tr key={shift} data-testid="correlation">
                {row === 0 && (
                  <th scope="rowgroup" rowSpan={SHIFTS.length} class="words">
                    <ModelName model={model} />
                  </th>
                )}
                <td>{shift}</td>
                {COLUMNS.map((column) => (
                  <MeanCell
                    key={column}
                    mean={
                      model.correlations.find(
                        ({ substitution, variable }) =>
                          substitution === column && variable === shift,
                      )?.r
                    }
                  />
                ))}
              </tr>
            ))}
          </tbody>
        ))}
      </Table>
    </Card>
  );
}
