import { useEffect, useRef, useState } from "preact/hooks";
import type { Answers } from "../../model/api";
import { placeKey } from "../../model/mention";
import type { Task } from "./layout";
import type { Position } from "./positions";

export interface Layout {
  map: Answers["map"];
  /** Indexed like the map's points. */
  positions: Position[];
}

/** The newest finished layout, which is of an earlier map while a worker lays this one out. */
export function useLayout(newest: Answers["map"]): { layout: Layout | null; error: string | null } {
  const [layout, setLayout] = useState<Layout | null>(null);
  const [error, setError] = useState<string | null>(null);
  // By layer and space, so that going back to a layer gives the picture that it had.
  const seen = useRef(new Map<string, { sum: string; positions: Position[] }>());

  // Another layer takes over at once. Fresh mentions wait, or a busy stream would never get a map.
  const target = useRef(newest);
  if (slotOf(newest) !== slotOf(target.current) || layout?.map === target.current)
    target.current = newest;
  const map = target.current;

  useEffect(() => {
    setError(null);
    const slot = slotOf(map);
    const sum = checksum(map);
    const known = seen.current.get(slot);
    if (known?.sum === sum) {
      setLayout({ map, positions: known.positions });
      return undefined;
    }
    const before = new Map(
      layout?.map.points.map((point, i) => [placeKey(point), layout.positions[i]]),
    );
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data: positions }: MessageEvent<Position[]>) => {
      seen.current.set(slot, { sum, positions });
      setLayout({ map, positions });
      worker.terminate();
    };
    worker.onerror = () => {
      setError("The map could not be laid out. Reload the page to try again.");
    };
    worker.postMessage({
      vectors: map.points.map(({ vector }) => vector),
      previous: map.points.map((point) => before.get(placeKey(point)) ?? null),
    } satisfies Task);
    return () => {
      worker.terminate();
    };
  }, [map]);

  return { layout, error };
}

function slotOf({ layer, space }: Answers["map"]): string {
  return `${layer} ${space}`;
}

/** Tells whether the vectors are the same, and in the same order. */
function checksum({ points }: Answers["map"]): string {
  const sum = points.reduce(
    (total, { vector }, i) => total + (i + 1) * vector.reduce((a, b) => a + b, 0),
    0,
  );
  return `${points.length} ${sum}`;
}
