import { useState } from "preact/hooks";
import { layerAxis, LOCAL_F1_AXIS } from "../charts/axes";
import { SeriesChart } from "../charts/SeriesChart";
import { Figures } from "../components/Figures";
import { Panel } from "../components/Panel";
import { Reason } from "../components/Reason";
import type { PatchedLayer, Patching } from "../model/api";
import { PAPER } from "../model/consistency";
import { formatBounds, formatCountOf, formatScore } from "../model/format";
import { highest } from "../model/scores";
import { NotRun } from "./Absent";
import { accuracyByF1, accuracyByLayer, patchingVerdict } from "./patching";
import { Section } from "./Section";
import type { View } from "./view";

export function PatchingSection({ analysis, model: { label, patching } }: View) {
  const best = highest(patching?.layers ?? [], ({ accuracy }) => accuracy);
  return (
    <Section id="patching" title="Can it read an entity from its own state?" of={label}>
      {!patching && <NotRun analysis={analysis} name="patching" />}
      {patching?.note && <Reason>{patching.note}</Reason>}
      {patching && best && <Results key={label} patching={patching} best={best} />}
    </Section>
  );
}

function Results({ patching, best }: { patching: Patching; best: PatchedLayer }) {
  const [shown, show] = useState(best);
  const { layers, mentions, chance } = patching;
  return (
    <>
      <p class="hint">
        Patchscopes: a mention's state replaces that of “X” in a question that offers its entity and
        the nearest other one. Accuracy is the share of right answers, over{" "}
        {formatCountOf(mentions, "mention")}.
      </p>
      <Figures
        figures={[
          [
            `Best: layer ${best.layer}`,
            formatScore(best.accuracy),
            `95%: ${formatBounds(best.interval)}`,
          ],
          ["No patch", formatScore(best.baseline), `95%: ${formatBounds(best.baselineInterval)}`],
          ["Chance", formatScore(chance), "a guess between the two"],
          ["The paper's best", PAPER.patching.toFixed(2), "Llama-2 13B, on its own corpus"],
        ]}
      />
      <p>
        {patchingVerdict(patching)}
        {best.sameName > 0 &&
          ` At layer ${best.layer}, both options read the same in ${formatCountOf(best.sameName, "question")}, which only luck can answer.`}
      </p>
      <div class="panels">
        <Panel title="Accuracy by layer" hint="Bars are 95% intervals, each for its layer alone.">
          <SeriesChart
            label="Line chart of the patched accuracy by layer"
            series={accuracyByLayer(patching)}
            x={layerAxis(layers.map(({ layer }) => layer))}
            score="Accuracy"
          />
        </Panel>
        <Panel
          title="Accuracy against local F1"
          hint="If it rises, an entity that is better separated is also easier to read."
        >
          <p class="controls">
            <select
              aria-label="Layer of the accuracy against local F1"
              value={shown.layer}
              onChange={({ currentTarget }) => {
                show(layers[currentTarget.selectedIndex] ?? best);
              }}
            >
              {layers.map(({ layer }) => (
                <option key={layer} value={layer}>{`Layer ${layer}`}</option>
              ))}
            </select>
            <span>
              {shown.r === null
                ? "No correlation: the entities do not differ enough"
                : `Pearson's r ${formatScore(shown.r)}, slope ${formatScore(shown.slope)}`}{" "}
              <span class="hint">({formatCountOf(shown.entities, "entity", "entities")})</span>
            </span>
          </p>
          <SeriesChart
            label="Line chart of the patched accuracy against local F1"
            series={accuracyByF1(shown, chance)}
            x={LOCAL_F1_AXIS}
            score="Accuracy"
          />
        </Panel>
      </div>
    </>
  );
}
