import { Card } from "../components/Card";
import type { StudiedModel } from "../model/api";
import { trainingOf } from "./terms";

interface Props {
  findings: readonly [model: StudiedModel, text: string][];
  notes: readonly string[];
}

export function FindingsCard({ findings, notes }: Props) {
  return (
    <Card id="findings" title="Findings">
      {findings.map(([model, text], index) => (
        <div key={index} class="study-finding">
          <ModelName model={model} />
          <p data-testid="finding">{text}</p>
        </div>
      ))}
      {notes.map((note) => (
        <p key={note} class="banner busy" data-testid="warning">
          {note}
        </p>
      ))}
    </Card>
  );
}

export function ModelName({ model }: { model: StudiedModel }) {
  return (
    <span class="model-name">
      <bdi class="name">{model.name}</bdi> <span class="hint">{trainingOf(model)}</span>
    </span>
  );
}
