import { useState } from "preact/hooks";
import { Card } from "../../components/Card";
import { MarkedText } from "../../components/MarkedText";
import { type Assigned, placeKey } from "../../model/mention";
import { EntityLink } from "../EntityLink";
import { Loaded } from "../Loaded";
import { Pager } from "../Pager";
import { useAnswer } from "../scope";

const PAGE = 10;

/** The sentences of an entity, or of a form. */
export function SentencesCard({ entity, form }: { entity?: string; form?: string }) {
  const [{ wrong, offset }, set] = useState({ wrong: false, offset: 0 });
  const query = useAnswer("mentions", { entity, form, wrong, offset, limit: PAGE });
  const controls = (
    <div class="controls">
      <label>
        <input
          type="checkbox"
          checked={wrong}
          onChange={() => {
            set({ wrong: !wrong, offset: 0 });
          }}
        />
        Only those taken for another
      </label>
      <Pager
        offset={offset}
        size={PAGE}
        total={query.data?.total ?? 0}
        onTurn={(next) => {
          set({ wrong, offset: next });
        }}
      />
    </div>
  );
  return (
    <Card title="Sentences" aside={controls}>
      <Loaded query={query}>
        {({ mentions }) =>
          mentions.length === 0 ? (
            <p class="empty">{wrong ? "None is taken for another at this layer." : "None."}</p>
          ) : (
            <ol class="rows">
              {mentions.map((mention) => (
                <li key={placeKey(mention)} data-testid="sentence">
                  <Sentence mention={mention} labelled={entity === undefined} />
                </li>
              ))}
            </ol>
          )
        }
      </Loaded>
    </Card>
  );
}

/** `labelled` adds the label, for where the page does not imply it. */
export function Sentence({ mention, labelled }: { mention: Assigned; labelled: boolean }) {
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
