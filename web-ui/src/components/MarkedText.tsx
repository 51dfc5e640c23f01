import type { Excerpt } from "../model/mention";

export function MarkedText({ excerpt: { before, mention, after } }: { excerpt: Excerpt }) {
  return (
    <bdi class="marked">
      {before}
      <mark>{mention}</mark>
      {after}
    </bdi>
  );
}
