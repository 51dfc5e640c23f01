import { EntityName } from "../components/EntityName";
import { MarkedText } from "../components/MarkedText";
import type { EntityCount, Example } from "../model/api";
import { formatCountOf } from "../model/format";

interface Props {
  examples: readonly Example[];
  /** Where to find the entities' names. */
  known: readonly EntityCount[];
}

/** The first example, with the others a click away. */
export function Examples({ examples, known }: Props) {
  const [first, ...rest] = examples.map((example, index) => (
    <Sentence key={index} example={example} known={known} />
  ));
  return (
    <>
      {first}
      {rest.length > 0 && (
        <details>
          <summary class="hint">{formatCountOf(rest.length, "more example")}</summary>
          {rest}
        </details>
      )}
    </>
  );
}

function Sentence({ example, known }: { example: Example } & Pick<Props, "known">) {
  const { entity, assigned } = example;
  const name = (id: string) => (
    <EntityName id={id} name={known.find((other) => other.entity === id)?.name ?? null} />
  );
  return (
    <p class="example" data-testid="example">
      <MarkedText excerpt={example} />{" "}
      <span class="hint">
        Entity: {name(entity)}
        {assigned === null && "; could not be held out"}
        {assigned === entity && "; assigned rightly"}
        {assigned !== null && assigned !== entity && (
          <span class="missed">; assigned to {name(assigned)}</span>
        )}
      </span>
    </p>
  );
}
