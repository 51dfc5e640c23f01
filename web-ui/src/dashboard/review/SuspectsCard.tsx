import { useRef, useState } from "preact/hooks";
import { Card } from "../../components/Card";
import { SuspectText } from "../../components/SuspectText";
import type { Answers, Suspect } from "../../model/api";
import { send } from "../../feed/http";
import { apiUrl } from "../../feed/urls";
import { useAction } from "../../feed/useAction";
import { placeKey } from "../../model/mention";
import { SUSPECTS_MEANING } from "../../model/watch";
import { EntityLink } from "../EntityLink";
import { Failure, Loaded } from "../Loaded";
import { Pager } from "../Pager";
import { useAnswer, useScope } from "../scope";

const PAGE = 8;

type Decision = "accepted" | "dismissed";

export function SuspectsCard() {
  const { report } = useScope();
  const [offset, setOffset] = useState(0);
  const [decisions, setDecisions] = useState<ReadonlyMap<string, Decision | null>>(new Map());
  // Each turn of the page asks afresh, since decided suspects have left the list.
  const [turns, setTurns] = useState(0);
  const query = useAnswer("suspects", { offset, limit: PAGE, turn: turns });

  // Rows must not move under the pointer, nor vanish before a decision can be undone.
  const [pointedAt, setPointedAt] = useState(false);
  const shown = useRef<Answers["suspects"] | null>(null);
  if (!shown.current?.suspects.length || (decisions.size === 0 && !pointedAt)) {
    shown.current = query.loading ? null : query.data;
  }
  const data = shown.current ?? query.data;
  const decided = [...decisions.values()].filter(Boolean).length;

  function turnTo(next: number) {
    shown.current = null;
    setOffset(next);
    setTurns(turns + 1);
    setDecisions(new Map());
  }

  const controls = (
    <div class="controls">
      {decisions.size > 0 && (
        <button
          class="button"
          onClick={() => {
            turnTo(offset);
          }}
        >
          Clear the decided
        </button>
      )}
      <a class="button" href={apiUrl(report, "records.jsonl")} download>
        Download the corrected corpus
      </a>
      <Pager
        offset={offset}
        size={PAGE}
        total={data?.total ?? 0}
        next={offset + PAGE - decided}
        onTurn={turnTo}
      />
    </div>
  );
  return (
    <Card title="Suspected wrong labels" id="suspects" aside={controls}>
      <p class="hint">{SUSPECTS_MEANING} Accept relabels the mention; Dismiss keeps its label.</p>
      <Loaded query={{ ...query, data }}>
        {({ suspects }) =>
          suspects.length === 0 ? (
            <p class="empty">No {offset > 0 && "further "}mention is suspect.</p>
          ) : (
            <ol
              class="rows"
              onPointerEnter={() => {
                setPointedAt(true);
              }}
              onPointerLeave={() => {
                setPointedAt(false);
              }}
            >
              {suspects.map((suspect) => (
                <Row
                  key={placeKey(suspect)}
                  suspect={suspect}
                  decision={decisions.get(placeKey(suspect)) ?? null}
                  onDecide={(decision) => {
                    setDecisions((old) => new Map(old).set(placeKey(suspect), decision));
                  }}
                />
              ))}
            </ol>
          )
        }
      </Loaded>
    </Card>
  );
}

interface RowProps {
  suspect: Suspect;
  decision: Decision | null;
  onDecide: (decision: Decision | null) => void;
}

function Row({ suspect, decision, onDecide }: RowProps) {
  const { report } = useScope();
  const { busy, error, run } = useAction();
  const { id, start, end, entity, suggested } = suspect;
  const post = (route: string, more: object, outcome: Decision | null) => () => {
    run(async () => {
      await send("POST", apiUrl(report, route), { id, start, end, ...more });
      onDecide(outcome);
    });
  };
  const accepted = decision === "accepted";
  return (
    <li data-testid="suspect" class={decision ? "decided" : undefined}>
      <SuspectText suspect={suspect} Entity={EntityLink} />
      <div class="controls" aria-busy={busy}>
        <span role="status" data-testid="decision">
          {decision && (
            <span class={accepted ? "badge good" : "badge"}>
              {accepted ? "Corrected" : "Dismissed"}
            </span>
          )}
        </span>
        {decision !== "dismissed" && (
          <button
            class={accepted ? "button" : "button accent"}
            data-testid="accept"
            onClick={
              accepted
                ? post("corrections", { entity }, null)
                : post("corrections", { entity: suggested }, "accepted")
            }
          >
            {accepted ? "Undo" : "Accept"}
          </button>
        )}
        {decision === null && (
          <button
            class="button"
            data-testid="dismiss"
            onClick={post("suspects/dismissals", {}, "dismissed")}
          >
            Dismiss
          </button>
        )}
      </div>
      <Failure error={error} />
    </li>
  );
}
