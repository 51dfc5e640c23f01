import { LayerChart } from "../charts/LayerChart";
import { TrustHeldOut } from "../components/TrustHeldOut";
import { MEASURES } from "../model/measures";
import { bestLayer } from "../model/scores";
import { NoHeldOut, NoScores, OneLayer } from "./Absent";
import { ScoresTable } from "./ScoresTable";
import { Section } from "./Section";
import type { View } from "./view";

const BOTH_F1 = MEASURES.filter(({ key }) => key === "heldOutF1" || key === "f1");
const NOT_HELD_OUT = MEASURES.filter(({ key }) => key !== "heldOutF1");

export function LayersSection(view: View) {
  return (
    <Section id="layers" title="Scores by layer" of={view.model.label}>
      {view.model.layers.length === 0 ? (
        <NoScores analysis={view.analysis} />
      ) : (
        <Scores {...view} />
      )}
    </Section>
  );
}

function Scores({ analysis, model }: View) {
  const { layers, run, advice } = model;
  const best = bestLayer(layers);
  return (
    <>
      {best ? (
        <TrustHeldOut best={best} settings={analysis.settings}>
          The band is a bootstrap over entities, and each level line is a baseline's held-out F1.
        </TrustHeldOut>
      ) : (
        <NoHeldOut analysis={analysis} />
      )}
      {layers.length === 1 ? (
        <OneLayer />
      ) : (
        <LayerChart
          layers={layers}
          runLayers={run.layers}
          measures={best ? BOTH_F1 : NOT_HELD_OUT}
          intervals={advice?.layers}
          baselines={analysis.baselines}
        />
      )}
      <ScoresTable analysis={analysis} model={model} />
      <p class="hint">
        A dash is a score that does not apply: spelling, for one, has no vectors to cluster.
      </p>
      {analysis.provenance.fasttext === null && (
        <p class="hint">
          The FastText baseline was not run. Add it with <code>--fasttext FILE</code>.
        </p>
      )}
    </>
  );
}
