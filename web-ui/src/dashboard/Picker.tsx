import type { Report } from "../model/report";
import { runLabel } from "./runLabel";

interface Props {
  reports: readonly Report[];
  shown: Report;
  onPick: (corpus: string, run: string) => void;
}

export function Picker({ reports, shown, onPick }: Props) {
  const corpora = [...new Set(reports.map(({ corpus }) => corpus))].sort((a, b) =>
    a.localeCompare(b),
  );
  const runs = reports.filter(({ corpus }) => corpus === shown.corpus).map(({ run }) => run);
  return (
    <div class="picker">
      <label>
        Corpus
        <select
          data-testid="corpus"
          value={shown.corpus}
          onChange={(event) => {
            onPick(event.currentTarget.value, shown.run.id);
          }}
        >
          {corpora.map((corpus) => (
            <option key={corpus} value={corpus}>
              {corpus}
            </option>
          ))}
        </select>
      </label>
      <label>
        Model
        <select
          data-testid="model"
          value={shown.run.id}
          onChange={(event) => {
            onPick(shown.corpus, event.currentTarget.value);
          }}
        >
          {runs.map((run) => (
            <option key={run.id} value={run.id}>
              {runLabel(run, runs)}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}
