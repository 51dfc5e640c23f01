import type { ComponentChildren } from "preact";

export type Figure = [label: string, value: string | number, detail: ComponentChildren];

/** A strip of large numbers, each over a line that explains it. */
export function Figures({ figures }: { figures: readonly Figure[] }) {
  return (
    <dl class="counts">
      {figures.map(([label, value, detail]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd class="number">{value}</dd>
          <dd class="hint">{detail}</dd>
        </div>
      ))}
    </dl>
  );
}
