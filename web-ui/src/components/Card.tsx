import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  class: string;
  /** Shown opposite the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, class: name, aside, children }: Props) {
  return (
    <section class={`card ${name}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}
