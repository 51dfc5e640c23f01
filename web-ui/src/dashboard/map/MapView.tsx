import { useRef } from "preact/hooks";
import type { EntityRow, FormRow } from "../../model/api";
import { SentencesCard } from "../entity/SentencesCard";
import { Loaded, Loading } from "../Loaded";
import { useAnswer, useScope } from "../scope";
import { mostMentioned } from "../tables/rows";
import { Chooser } from "./Chooser";
import { MapCard, type Subject } from "./MapCard";

export function MapView() {
  // The lists only offer a choice, so the slider need not fetch them again.
  const forms = useAnswer("forms", { layer: null });
  const entities = useAnswer("entities", { layer: null });
  return (
    <Loaded query={forms}>
      {({ forms }) =>
        entities.data ? <Maps forms={forms} entities={entities.data.entities} /> : <Loading />
      }
    </Loaded>
  );
}

function Maps({ forms, entities }: { forms: FormRow[]; entities: EntityRow[] }) {
  const { form, entity } = useScope().route;
  const opening = useRef<Subject | null>(null);
  opening.current ??= firstSubject(forms, entities);
  const asked = form === null ? { form, entity } : { form, entity: [] };
  const subject = form === null && entity.length === 0 ? opening.current : asked;
  const key = JSON.stringify(subject);
  return (
    <div class="view">
      <div class="map-body">
        <Chooser forms={forms} entities={entities} subject={subject} />
        <MapCard key={key} subject={subject} />
      </div>
      {subject.form !== null && <SentencesCard key={key} form={subject.form} />}
    </div>
  );
}

/** The most mentioned ambiguous form, or without one the most mentioned entities. */
function firstSubject(forms: readonly FormRow[], entities: readonly EntityRow[]): Subject {
  const [form] = mostMentioned(forms.filter(({ ambiguity }) => ambiguity !== null));
  if (form) return { form: form.form, entity: [] };
  return {
    form: null,
    entity: mostMentioned(entities)
      .slice(0, 5)
      .map(({ entity }) => entity),
  };
}
