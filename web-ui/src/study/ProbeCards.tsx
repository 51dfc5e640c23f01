import { RowChart } from "../charts/RowChart";
import { peerStyle } from "../charts/series";
import { Card } from "../components/Card";
import { Figures } from "../components/Figures";
import { Panel } from "../components/Panel";
import { Table } from "../components/Table";
import type { ProbeStudy, ProbedModel } from "../model/api";
import { formatCount, formatScore } from "../model/format";
import { probeFinding } from "./findings";
import { FindingsCard } from "./FindingsCard";
import { MeanCell } from "./MeanCell";
import { intervalOf, modelLabel } from "./terms";

export function ProbeCards({ study }: { study: ProbeStudy }) {
  const { models } = study;
  const layers = [...new Set(models.flatMap((model) => model.layers.map(({ layer }) => layer)))];
  const series = models.map((model, index) => ({
    label: modelLabel(model),
    style: {
      ...peerStyle(index),
      ...(model.training === "random" && { stroke: "var(--series-ari)" }),
    },
    points: model.layers.map(({ layer, f1 }) => ({
      row: layers.indexOf(layer),
      value: Number(f1.value),
      bar: intervalOf(f1),
    })),
  }));
  return (
    <>
      <FindingsCard
        findings={models
          .filter(({ training }) => training !== "random")
          .map((model) => [model, probeFinding(model, models)])}
        notes={study.notes}
      />
      <Figures
        figures={[
          ["Sentences", formatCount(study.sentences), "a fifth held out for each probe"],
          ["Words", formatCount(study.words), "each tagged B, I or O"],
          ["Mentions", formatCount(study.mentions), "without their types"],
          ["Seeds", study.seeds, "probes for each layer"],
        ]}
      />
      <Card
        id="figure-2"
        title="Where can names be read?"
        aside={<span class="hint">The paper's figure 2</span>}
      >
        <p class="hint">
          A probe is a linear classifier that finds names from one layer's states. Span F1 counts a
          name only if both its ends are right. Layer 0 is the embeddings, and bars are 95%
          intervals over seeds. Random weights show what a probe finds without any training of the
          model.
        </p>
        <RowChart
          label="Chart of the probe's span F1 at each layer, for each model"
          rows={layers.map((layer) => `Layer ${layer}`)}
          series={series}
          score="Span F1"
          joined
        />
      </Card>
      <Card id="probes" title="Scores by layer">
        <p class="hint">
          Precision is the share of found names that are right, and recall the share of names that
          are found.
        </p>
        <div class="panels">
          {models.map((model, index) => (
            <Panel key={index} title={modelLabel(model)}>
              <Layers model={model} />
            </Panel>
          ))}
        </div>
      </Card>
    </>
  );
}

function Layers({ model }: { model: ProbedModel }) {
  return (
    <Table
      label={`Scores by layer: ${modelLabel(model)}`}
      columns={["Layer", "Span F1, 95%", "Precision", "Recall"]}
    >
      <tbody>
        {model.layers.map(({ layer, f1, precision, recall }) => (
          <tr key={layer} class={layer === model.bestLayer ? "best" : undefined}>
            <th scope="row">
              {layer} {layer === model.bestLayer && <span class="tag">best</span>}
            </th>
            <MeanCell mean={f1} lead />
            <td>{formatScore(precision)}</td>
            <td>{formatScore(recall)}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
