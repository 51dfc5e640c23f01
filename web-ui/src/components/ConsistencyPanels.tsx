import { binAxis, middle } from "../charts/binAxis";
import { peerStyle, type Series } from "../charts/series";
import { SeriesChart } from "../charts/SeriesChart";
import type { Band, Consistency } from "../model/api";
import { PAPER } from "../model/consistency";
import { VARIABILITY } from "../model/difficulty";
import { formatBounds, formatCount, formatRange, formatScore, MISSING } from "../model/format";
import { Panel } from "./Panel";
import { Reason } from "./Reason";
import { Table } from "./Table";

const COLUMNS = ["Variability", "Entities", "Consistency", "95% interval", "Pairs", "Paper"];
const FULL_RANGE: [number, number] = [0, 1];

/** The two bands beside the paper's, and the curve over variability. */
export function ConsistencyPanels({ consistency }: { consistency: Consistency }) {
  const { note, overall, low, high, curve } = consistency;
  if (overall.entities === 0) {
    return <Reason>{note ?? "No entity has been asked about under two names yet."}</Reason>;
  }
  const filled = curve.filter(({ entities }) => entities > 0);
  return (
    <div class="panels">
      <Panel title="Names spelled alike, and unalike">
        <Table label="Table of the consistency bands" columns={COLUMNS} class="roomy bands">
          <tbody>
            <Row label="Low" band={low} paper={PAPER.low} />
            <Row label="High" band={high} paper={PAPER.high} />
            <Row label="All" band={overall} />
          </tbody>
        </Table>
        <ul class="hint notes">
          <li>A gap between low and high suggests that the answers follow the spelling.</li>
          <li>
            Two names can never score under 0.5, so Pairs gives the share of pairs of names that
            agree.
          </li>
          <li>The paper's figures are for Llama-2 7B, on its own corpus.</li>
        </ul>
        {note !== null && <Reason>{note}</Reason>}
      </Panel>
      <Panel
        title="Consistency over variability"
        hint={`${VARIABILITY.meaning} Bars are 95% intervals.`}
      >
        <SeriesChart
          label="Line chart of consistency over variability"
          series={curves(filled)}
          x={binAxis(
            filled.map((band) => ({ ...band, count: band.entities })),
            VARIABILITY,
          )}
          score="Share"
          domain={FULL_RANGE}
        />
      </Panel>
    </div>
  );
}

function curves(bands: readonly Band[]): Series[] {
  return [
    {
      label: "Consistency",
      style: peerStyle(0),
      points: bands.map((band) => ({
        x: middle(band),
        y: band.consistency,
        interval: band.interval,
      })),
    },
    {
      label: "Pairs that agree",
      style: peerStyle(1),
      points: bands.map((band) => ({ x: middle(band), y: band.pairAgreement })),
    },
  ];
}

function Row({ label, band, paper }: { label: string; band: Band; paper?: number }) {
  return (
    <tr data-testid="band">
      <th scope="row">
        <strong>{label}</strong> <span class="hint">{formatRange(band)}</span>
      </th>
      <td>{formatCount(band.entities)}</td>
      <td class="lead">{formatScore(band.consistency)}</td>
      <td class="covered">{formatBounds(band.interval)}</td>
      <td>{formatScore(band.pairAgreement)}</td>
      <td class="covered">{paper?.toFixed(2) ?? MISSING}</td>
    </tr>
  );
}
