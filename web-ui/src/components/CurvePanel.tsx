import { binAxis, middle } from "../charts/binAxis";
import type { Line } from "../charts/series";
import { SeriesChart } from "../charts/SeriesChart";
import type { Curves } from "../model/api";
import {
  aucOf,
  type CurveScore,
  type Difficulty,
  SCORE_LABELS,
  sharedBins,
} from "../model/difficulty";
import { formatCountOf, formatRange, formatScore } from "../model/format";
import { Panel } from "./Panel";
import { Reason } from "./Reason";
import { Table } from "./Table";

export interface CurveLine extends Line {
  curves: Curves;
}

interface Props {
  title: string;
  hint: string;
  /** The counts under the axis are those of the first. */
  lines: readonly CurveLine[];
  difficulty: Difficulty;
  score: CurveScore;
  minMentions: number;
}

/** A score over a difficulty, with bin counts and AUCs, or the reason why there is no curve. */
export function CurvePanel({ title, hint, lines, difficulty, score, minMentions }: Props) {
  const drawn = lines.filter(({ curves }) => curves[difficulty.key].length > 0);
  const bins = sharedBins(drawn.map(({ curves }) => curves[difficulty.key]));
  const auc = (curves: Curves) => formatScore(aucOf(curves, difficulty, score));
  const [first] = bins;
  if (first === undefined) {
    return (
      <Panel title={title}>
        <Reason>{difficulty.whyNone(minMentions)}</Reason>
      </Panel>
    );
  }
  if (bins.length === 1) {
    return (
      <Panel title={title}>
        <Reason>
          There is no curve, because only one bin is filled: {difficulty.key} {formatRange(first)},
          with {formatCountOf(first.count, ...difficulty.unit)}. The AUC is that bin's score.
        </Reason>
        <Table label={title} columns={["Representation", SCORE_LABELS[score]]}>
          <tbody>
            {drawn.map(({ label, curves }) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                <td>{auc(curves)}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      </Panel>
    );
  }
  const series = drawn.map(({ curves, ...line }) => ({
    ...line,
    detail: `AUC ${auc(curves)}`,
    points: curves[difficulty.key].map((bin) => ({
      x: middle(bin),
      y: bin[score],
      note: formatCountOf(bin.count, ...difficulty.unit),
    })),
  }));
  return (
    <Panel title={title} hint={hint}>
      <SeriesChart
        label={`Line chart: ${title}`}
        series={series}
        x={binAxis(bins, difficulty)}
        score={SCORE_LABELS[score]}
      />
    </Panel>
  );
}
