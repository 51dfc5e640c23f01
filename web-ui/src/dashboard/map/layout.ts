import { UMAP } from "umap-js";
import { align, type Position } from "./positions";

export interface Task {
  vectors: number[][];
  /** Where each point lay in the layout before; null for a new point. */
  previous: (Position | null)[];
}

const NEIGHBOURS = 15;
const FEWEST_POINTS = 4;

/**
 * UMAP, seeded. Points start where they were and the result is turned to face the same way, so
 * that what moves from layer to layer is the data.
 */
export function layOut({ vectors, previous }: Task): Position[] {
  if (vectors.length < FEWEST_POINTS) return vectors.map((_, index) => [index, 0]);
  const umap = new UMAP({
    nNeighbors: Math.min(NEIGHBOURS, vectors.length - 1),
    minDist: 0.4, // looser than the default, so that each point can be pointed at
    nEpochs: 300,
    // At the usual 1, the first steps throw a started layout about.
    learningRate: previous.some(Boolean) ? 0.25 : 1,
    random: seededRandom(),
  });
  const epochs = umap.initializeFit(vectors);
  // The library has no option for a start, but it works on these arrays in place.
  const positions = umap.getEmbedding() as Position[];
  positions.forEach((position, index) => Object.assign(position, previous[index]));
  for (let epoch = 0; epoch < epochs; epoch++) umap.step();
  return align(positions, previous);
}

/** The linear congruential generator of Numerical Recipes. */
export function seededRandom(): () => number {
  let state = 1;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
