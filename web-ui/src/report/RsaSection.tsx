import { Panel } from "../components/Panel";
import { Reason } from "../components/Reason";
import type { Similarities } from "../model/api";
import { NoScores, NotRun } from "./Absent";
import { HeatMap } from "./HeatMap";
import { Section } from "./Section";
import { anyScores, type View } from "./view";

export function RsaSection(view: View) {
  return (
    <Section id="figure-7" title="Representational similarity (RSA)">
      {anyScores(view.analysis) ? (
        <Similarities {...view} />
      ) : (
        <NoScores analysis={view.analysis} />
      )}
    </Section>
  );
}

function Similarities({ analysis }: View) {
  if (analysis.rsa === null) return <NotRun analysis={analysis} name="rsa" />;
  return (
    <>
      <p class="hint">
        Spearman's correlation between two representations' distances between mentions. Near 1 they
        arrange the mentions alike; near 0 they are unrelated.
      </p>
      <div class="panels">
        <Similarity
          title="Between models and baselines"
          hint="Each model at its layer of highest F1."
          matrix={analysis.rsa.between}
          whyNone="There is only one representation, so there is nothing to compare."
        />
        {analysis.rsa.layers.map(({ model, matrix }) => (
          <Similarity
            key={model}
            title={`Between the layers of ${model}`}
            hint="A block of high values is a stretch of layers that changes the arrangement little."
            matrix={{
              ...matrix,
              labels: matrix.labels.map((label) => label.replace(/^layer /i, "")),
            }}
            whyNone="Only one layer was scored, so there is nothing to compare."
          />
        ))}
      </div>
    </>
  );
}

interface Props {
  title: string;
  hint: string;
  matrix: Similarities;
  whyNone: string;
}

function Similarity({ title, hint, matrix, whyNone }: Props) {
  const size = matrix.labels.length;
  return (
    <div class={size > 14 ? "wide" : undefined}>
      <Panel title={title} hint={size > 1 ? hint : undefined}>
        {size > 1 ? <HeatMap label={title} matrix={matrix} /> : <Reason>{whyNone}</Reason>}
      </Panel>
    </div>
  );
}
