export type Position = [x: number, y: number];

/** Moves, turns and perhaps mirrors the points to lie closest to their targets (Procrustes). */
export function align(
  points: readonly Position[],
  targets: readonly (Position | null)[],
): Position[] {
  const pairs = points.flatMap((point, index) => {
    const target = targets[index];
    return target ? [{ point, target }] : [];
  });
  if (pairs.length < 2) return [...points];
  const [px, py] = centre(pairs.map(({ point }) => point));
  const [tx, ty] = centre(pairs.map(({ target }) => target));

  function fit(mirror: number) {
    let [along, across] = [0, 0];
    for (const { point, target } of pairs) {
      const [x, y, u, v] = [
        point[0] - px,
        mirror * (point[1] - py),
        target[0] - tx,
        target[1] - ty,
      ];
      along += x * u + y * v;
      across += x * v - y * u;
    }
    return { mirror, angle: Math.atan2(across, along), closeness: Math.hypot(along, across) };
  }
  const [plain, mirrored] = [fit(1), fit(-1)];
  const { mirror, angle } = mirrored.closeness > plain.closeness ? mirrored : plain;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map((point) => {
    const [x, y] = [point[0] - px, mirror * (point[1] - py)];
    return [tx + x * cos - y * sin, ty + x * sin + y * cos];
  });
}

function centre(points: readonly Position[]): Position {
  const mean = (axis: 0 | 1) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** Stretches each axis to run from 0 to 1. UMAP's axes and distances have no unit to keep. */
export function fill(points: readonly Position[]): Position[] {
  function scale(axis: 0 | 1) {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (value: number) => (high > low ? (value - low) / (high - low) : 0.5);
  }
  const [x, y] = [scale(0), scale(1)];
  return points.map((point) => [x(point[0]), y(point[1])]);
}
