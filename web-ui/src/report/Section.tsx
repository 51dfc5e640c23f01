import type { ComponentChildren } from "preact";
import { Card } from "../components/Card";

interface Props {
  /** An id such as "figure-5" also names the paper's figure. */
  id: string;
  title: string;
  /** Whose scores these are. */
  of?: string;
  children: ComponentChildren;
}

export function Section({ id, title, of, children }: Props) {
  const figure = id.startsWith("figure-") ? `The paper's ${id.replace("-", " ")}` : undefined;
  return (
    <Card id={id} title={title} aside={<bdi class="hint">{of ?? figure}</bdi>}>
      {children}
    </Card>
  );
}
