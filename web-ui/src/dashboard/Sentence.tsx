import { MarkedText } from "../components/MarkedText";
import type { AssignedMention } from "../model/api";
import { EntityLink } from "./EntityLink";

/** `labelled` adds the label, for where the page does not imply it. */
export function Sentence({ mention, labelled }: { mention: AssignedMention; labelled: boolean }) {
  const { id, entity, name, assigned, assignedName } = mention;
  return (
    <div>
      <p>
        <MarkedText excerpt={mention} />
      </p>
      <p class="about">
        {labelled && entity !== null && (
          <span>
            Labelled <EntityLink id={entity} name={name} />
          </span>
        )}
        {assigned === null && <span>Could not be held out</span>}
        {assigned !== null && assigned === entity && <span>✓ Assigned rightly</span>}
        {assigned !== null && assigned !== entity && (
          <span>
            <span class="failed">✗ Taken for</span> <EntityLink id={assigned} name={assignedName} />
          </span>
        )}
        <bdi class="id sentence-id" title={id}>
          {id}
        </bdi>
      </p>
    </div>
  );
}
