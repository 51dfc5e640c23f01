import { SeriesChart } from "../charts/SeriesChart";
import { CurvePanel } from "../components/CurvePanel";
import { Panel } from "../components/Panel";
import { Reason } from "../components/Reason";
import { type CurveScore, DIFFICULTIES, type Difficulty, SCORE_LABELS } from "../model/difficulty";
import { NoScores, OneLayer } from "./Absent";
import { layerAxis, positions } from "../charts/axes";
import { aucSeries, layerCurves, rivalCurves } from "./lines";
import { Section } from "./Section";
import { anyScores, type View } from "./view";

interface Props extends View {
  score: CurveScore;
}

const INTRODUCTIONS: Record<CurveScore, string> = {
  f1: "Does a model still tell entities apart when spelling misleads? These scores are not held out.",
  ari: "The same curves by the adjusted Rand index, which is 0 at chance and 1 at full agreement.",
};

/** The paper's figure 5 (F1) or 11 (ARI): one column for each difficulty. */
export function DifficultySection({ id, ...props }: Props & { id: string }) {
  return (
    <Section id={id} title={`${SCORE_LABELS[props.score]} over ambiguity and variability`}>
      {anyScores(props.analysis) ? (
        <>
          <p class="hint">
            {INTRODUCTIONS[props.score]} AUC is a curve's mean height: every bin counts, so one that
            holds few forms or entities can sway it.
          </p>
          <div class="panels">
            {DIFFICULTIES.map((difficulty) => (
              <div key={difficulty.key} class="column" data-testid={`${id}-${difficulty.key}`}>
                <Column {...props} difficulty={difficulty} />
              </div>
            ))}
          </div>
        </>
      ) : (
        <NoScores analysis={props.analysis} />
      )}
    </Section>
  );
}

function Column({ analysis, model, score, difficulty }: Props & { difficulty: Difficulty }) {
  const { minMentions } = analysis.settings;
  const aucs = aucSeries(analysis.models, difficulty, score);
  if (aucs.length === 0) {
    return (
      <Panel title={difficulty.label}>
        <Reason>{difficulty.whyNone(minMentions)}</Reason>
      </Panel>
    );
  }
  const layers = positions(aucs);
  const shared = { difficulty, score, minMentions };
  const luck =
    difficulty.key === "ambiguity" ? " Random can score well here by luck, on few mentions." : "";
  const aucTitle = `${difficulty.label}: AUC by layer`;
  return (
    <>
      <CurvePanel
        {...shared}
        title={`${difficulty.label}: each model at its layer of highest AUC, and baselines`}
        hint={`${difficulty.meaning}${luck}`}
        lines={rivalCurves(analysis, difficulty, score)}
      />
      {model.layers.length > 1 && (
        <CurvePanel
          {...shared}
          title={`${difficulty.label}: layers of ${model.label}`}
          hint="The gap between an early layer and a later one is what the context adds."
          lines={layerCurves(model, difficulty, score)}
        />
      )}
      {layers.length > 1 ? (
        <Panel
          title={aucTitle}
          hint={`The peak is the layer that copes best with ${difficulty.key}.`}
        >
          <SeriesChart
            label={`Line chart: ${aucTitle}`}
            series={aucs}
            x={layerAxis(layers)}
            score={`AUC of ${SCORE_LABELS[score]}`}
          />
        </Panel>
      ) : (
        <OneLayer />
      )}
    </>
  );
}
