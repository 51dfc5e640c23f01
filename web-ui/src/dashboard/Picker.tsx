import type { Report } from "../model/api";
import { inView, selectReport } from "./route";
import { runLabel } from "./runLabel";
import { useScope } from "./scope";

/** Chooses what the whole page shows. */
export function Picker() {
  const { report, reports, route, navigate } = useScope();
  function pick({ corpus, run }: Report) {
    // Another corpus has other entities, but another model has the same.
    const view = route.view === "entity" ? "entities" : route.view;
    navigate({ ...(corpus === report.corpus ? route : inView(route, view)), corpus, run: run.id });
  }
  return <ReportPicker reports={reports} shown={report} onPick={pick} />;
}

interface Props {
  reports: readonly Report[];
  shown: Report;
  onPick: (report: Report) => void;
}

export function ReportPicker({ reports, shown, onPick }: Props) {
  const corpora = [...new Set(reports.map(({ corpus }) => corpus))].sort((a, b) =>
    a.localeCompare(b),
  );
  const runs = reports.filter(({ corpus }) => corpus === shown.corpus).map(({ run }) => run);
  function pick(corpus: string, run: string) {
    onPick(selectReport(reports, { corpus, run }) ?? shown);
  }
  return (
    <div class="picker">
      <label>
        Corpus
        <select
          data-testid="corpus"
          value={shown.corpus}
          onChange={(event) => {
            pick(event.currentTarget.value, shown.run.id);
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
            pick(shown.corpus, event.currentTarget.value);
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
