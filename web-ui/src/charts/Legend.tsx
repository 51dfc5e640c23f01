import type { Line } from "./series";
import { Swatch } from "./Swatch";

export function Legend({ lines }: { lines: readonly Line[] }) {
  return (
    <figcaption class="legend">
      {lines.map(({ label, style, detail, meaning }) => (
        <span key={label} title={meaning}>
          <Swatch style={style} />
          <bdi>{label}</bdi>
          {detail !== undefined && <small class="hint">{detail}</small>}
        </span>
      ))}
    </figcaption>
  );
}
