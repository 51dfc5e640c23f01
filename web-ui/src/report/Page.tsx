import { useState } from "preact/hooks";
import { Counts } from "../components/Counts";
import { RefusalsCard } from "../components/RefusalsCard";
import type { Analysis } from "../model/api";
import { AdviceSection } from "./AdviceSection";
import { ComparisonSection } from "./ComparisonSection";
import { ConsistencySection } from "./ConsistencySection";
import { DifficultySection } from "./DifficultySection";
import { HardestEntities, HardestForms } from "./HardestSections";
import { LayersSection } from "./LayersSection";
import { PatchingSection } from "./PatchingSection";
import { ProbeSection } from "./ProbeSection";
import { ProvenanceSection } from "./ProvenanceSection";
import { DuplicatesSection, SuspectsSection } from "./ReviewSections";
import { RsaSection } from "./RsaSection";
import { SpellingSection } from "./SpellingSection";
import { SweepSection } from "./SweepSection";
import { TopBar } from "./TopBar";

export function Page({ analysis }: { analysis: Analysis }) {
  const [picked, pick] = useState(0);
  const model = analysis.models[picked];
  if (!model) return null;
  const view = { analysis, model };
  return (
    <>
      <TopBar analysis={analysis} picked={picked} onPick={pick} />
      <main>
        <AdviceSection {...view} />
        <Counts report={analysis} />
        <LayersSection {...view} />
        <SpellingSection {...view} />
        {analysis.models.length > 1 && <ComparisonSection {...view} />}
        <SweepSection {...view} />
        <DifficultySection {...view} id="figure-5" score="f1" />
        <ProbeSection {...view} />
        <RsaSection {...view} />
        <DifficultySection {...view} id="figure-11" score="ari" />
        <ConsistencySection {...view} />
        <PatchingSection {...view} />
        <HardestEntities {...view} />
        <HardestForms {...view} />
        <SuspectsSection {...view} />
        <DuplicatesSection {...view} />
        {analysis.refusals.length > 0 && <RefusalsCard report={analysis} />}
        <ProvenanceSection {...view} />
      </main>
    </>
  );
}
