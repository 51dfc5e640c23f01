import type { ComponentType } from "preact";
import type { Suspect } from "../model/api";
import { MARGIN_MEANING } from "../model/watch";
import { EntityName, type Named } from "./EntityName";
import { MarkedText } from "./MarkedText";

interface Props {
  suspect: Suspect;
  Entity?: ComponentType<Named>;
}

/** A suspect's sentence, over its label and the one suggested. */
export function SuspectText({ suspect, Entity = EntityName }: Props) {
  const { id, entity, name, suggested, suggestedName, margin } = suspect;
  return (
    <div>
      <p>
        <MarkedText excerpt={suspect} />
      </p>
      <p class="about">
        {entity !== null && (
          <span>
            Labelled <Entity id={entity} name={name} />
          </span>
        )}
        <span data-testid="suggested">
          Suggested <Entity id={suggested} name={suggestedName} />
        </span>
        <abbr title={MARGIN_MEANING}>Margin {margin.toFixed(2)}</abbr>
        <bdi class="id sentence-id" title={id}>
          {id}
        </bdi>
      </p>
    </div>
  );
}
