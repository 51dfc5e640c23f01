import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  /** How to read the chart. */
  hint?: string;
  children: ComponentChildren;
}

/** One of a card's charts. Panels go in an element of class `panels`. */
export function Panel({ title, hint, children }: Props) {
  return (
    <div class="panel">
      <h3>{title}</h3>
      {hint !== undefined && <p class="hint">{hint}</p>}
      {children}
    </div>
  );
}
