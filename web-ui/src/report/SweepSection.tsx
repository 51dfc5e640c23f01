import { SeriesChart } from "../charts/SeriesChart";
import { Reason } from "../components/Reason";
import { Table } from "../components/Table";
import { formatCountOf, formatRange, formatScore } from "../model/format";
import { NoScores, NotRun } from "./Absent";
import { dimensionAxis, positions } from "../charts/axes";
import { sweepSeries } from "./lines";
import { Section } from "./Section";
import { anyScores, dimensionsInUse, type View } from "./view";

export function SweepSection(view: View) {
  return (
    <Section id="figure-4" title="F1 over dimensions">
      {anyScores(view.analysis) ? <Sweeps {...view} /> : <NoScores analysis={view.analysis} />}
    </Section>
  );
}

function Sweeps({ analysis }: View) {
  const series = sweepSeries(analysis);
  if (series.length === 0) return <NotRun analysis={analysis} name="sweep" />;
  const dimensions = positions(series);
  return (
    <>
      <p class="hint">
        F1 after projecting to each number of dimensions. Random vectors also score well when given
        enough, so a useful number lies where a model has levelled off and random is still low.
      </p>
      {dimensions.length === 1 ? (
        <Reason>
          There is no curve: {formatCountOf(analysis.entities, "entity", "entities")} allow only one
          size of projection.
        </Reason>
      ) : (
        <SeriesChart
          label="Line chart of F1 over dimensions"
          series={series}
          x={dimensionAxis(dimensions, dimensionsInUse(analysis))}
          score="F1"
          domain={[0, 1]}
        />
      )}
      <Table
        label="Table of F1 over dimensions"
        columns={["Dimensions", ...dimensions.map(String), "Levels off at"]}
        class="scores"
      >
        <tbody>
          {series.map(({ label, points, plateau }) => (
            <tr key={label}>
              <th scope="row" class="words">
                <bdi>{label}</bdi>
              </th>
              {dimensions.map((at) => (
                <td key={at}>{formatScore(points.find(({ x }) => x === at)?.y)}</td>
              ))}
              <td>{plateau ? formatRange(plateau) : "none"}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      <p class="hint">
        A line levels off in the first window where its slope is under 0.005 for each dimension.
        Random can meet that rule before it starts to climb.
      </p>
    </>
  );
}
