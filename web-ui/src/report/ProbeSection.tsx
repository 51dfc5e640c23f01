import { SeriesChart, seriesDomain } from "../charts/SeriesChart";
import { Panel } from "../components/Panel";
import { Reason } from "../components/Reason";
import { formatScore } from "../model/format";
import { NoScores, NotRun } from "./Absent";
import { POSITION_AXIS } from "../charts/axes";
import { probeSeries } from "./lines";
import { Section } from "./Section";
import { anyScores, type View } from "./view";

export function ProbeSection(view: View) {
  return (
    <Section id="figure-6" title="F1 and linear probe over depth">
      {anyScores(view.analysis) ? <Probes {...view} /> : <NoScores analysis={view.analysis} />}
    </Section>
  );
}

function Probes({ analysis }: View) {
  const models = analysis.models.filter(({ layers }) => layers.length > 0);
  const domain = seriesDomain(models.flatMap(probeSeries));
  return (
    <>
      <p class="hint">
        Position is the layer divided by the run's last layer, so models of different depth line up.
        The probe is a linear classifier tested on mentions it never saw: where it is high, entities
        are linearly separable.
      </p>
      {models.every(({ probe }) => !probe?.length) && <NotRun analysis={analysis} name="probe" />}
      <div class="panels">
        {models.map((model) => {
          const series = probeSeries(model);
          const values = series.map(({ label, points }) => `${label} ${formatScore(points[0]?.y)}`);
          return (
            <Panel key={model.label} title={model.label}>
              {model.layers.length > 1 ? (
                <SeriesChart
                  label={`Line chart of F1 over relative layer position: ${model.label}`}
                  series={series}
                  x={POSITION_AXIS}
                  score="F1"
                  domain={domain}
                />
              ) : (
                <Reason>
                  Only one layer was scored, so there is no curve. {values.join("; ")}.
                </Reason>
              )}
            </Panel>
          );
        })}
      </div>
    </>
  );
}
