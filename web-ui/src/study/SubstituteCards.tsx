import { useState } from "preact/hooks";
import { Figures } from "../components/Figures";
import type { SubstituteStudy } from "../model/api";
import { formatCount } from "../model/format";
import { CorrelationsCard } from "./CorrelationsCard";
import { substitutionFinding } from "./findings";
import { FindingsCard } from "./FindingsCard";
import { FlipsCard } from "./FlipsCard";
import { SubstitutionChartsCard } from "./SubstitutionChartsCard";
import { modelLabel } from "./terms";
import { TestsCard } from "./TestsCard";

export function SubstituteCards({ study }: { study: SubstituteStudy }) {
  const { models, documents } = study;
  const [picked, pick] = useState(0);
  const model = models[picked];
  const picker = models.length > 1 && (
    <select
      aria-label="Model"
      value={picked}
      onChange={({ currentTarget }) => {
        pick(currentTarget.selectedIndex);
      }}
    >
      {models.map((other, index) => (
        <option key={index} value={index}>
          {modelLabel(other)}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <FindingsCard
        findings={models.map((one) => [one, substitutionFinding(one, documents)])}
        notes={study.notes}
      />
      <Figures
        figures={[
          [
            "Documents",
            formatCount(documents),
            study.heldOut ? "held out from training" : "not known to be held out",
          ],
          [
            "Mentions",
            formatCount(study.mentions),
            study.tagger ? "found by a tagger" : "as the corpus marks them",
          ],
          ["Forms", formatCount(study.forms), "to draw substitutes from"],
        ]}
      />
      <SubstitutionChartsCard models={models} />
      <CorrelationsCard models={models} />
      {model && <TestsCard model={model} picker={picker} />}
      {model && models.some(({ task }) => task !== "masked-lm") && (
        <FlipsCard model={model} picker={picker} />
      )}
    </>
  );
}
