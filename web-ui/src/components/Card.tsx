import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  class?: string;
  /** The anchor for links, and the test id. */
  id?: string;
  /** Shown opposite the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, class: name = "", id, aside, children }: Props) {
  return (
    <section class={`card ${name}`} id={id} data-testid={id} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}
