import { useLayoutEffect, useRef } from "preact/hooks";
import type { LayerScores } from "../model/api";
import { formatCount, formatScore } from "../model/format";
import { MEASURES } from "../model/measures";
import { bestLayer } from "../model/scores";

interface Props {
  layers: readonly LayerScores[];
  /** How many mentions a row covers once it has caught up. */
  mentions: number;
}

export function LayerTable({ layers, mentions }: Props) {
  const best = bestLayer(layers);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current) revealBest(box.current);
  }, [best?.layer]);
  return (
    <div
      ref={box}
      class="scroll"
      role="region"
      aria-label="Table of the scores by layer"
      tabIndex={0}
    >
      <table class="table layer-table">
        <thead>
          <tr>
            <th scope="col">Layer</th>
            {MEASURES.map(({ key, label, meaning }) => (
              <th key={key} scope="col">
                <abbr title={meaning}>{label}</abbr>
              </th>
            ))}
            <th scope="col">
              <abbr title="How many mentions this layer's scores cover.">Mentions</abbr>
            </th>
          </tr>
        </thead>
        <tbody>
          {layers.map((scores) => (
            <Row key={scores.layer} scores={scores} best={scores === best} mentions={mentions} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Centres the best row in a long table, unless the user is reading it. The page stays put. */
function revealBest(box: HTMLElement) {
  const row = box.querySelector<HTMLElement>("tr.best");
  if (row === null || box.matches(":hover, :focus")) return;
  box.scrollTop = row.offsetTop - box.clientHeight / 2;
}

function Row({ scores, best, mentions }: { scores: LayerScores; best: boolean; mentions: number }) {
  const behind = scores.mentions < mentions;
  return (
    <tr data-testid="layer-row" data-layer={scores.layer} class={best ? "best" : undefined}>
      <th scope="row">
        {scores.layer} {best && <span class="tag">best</span>}
      </th>
      {MEASURES.map(({ key }) => (
        <td key={key} class={key} data-testid={key === "heldOutF1" ? "held-out" : undefined}>
          {formatScore(scores[key])}
        </td>
      ))}
      <td
        class={behind ? "covered behind" : "covered"}
        title={behind ? `Of ${formatCount(mentions)}; catching up` : undefined}
      >
        {formatCount(scores.mentions)}
      </td>
    </tr>
  );
}
