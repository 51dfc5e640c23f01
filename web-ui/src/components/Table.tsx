import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  /** The headings. */
  columns: readonly string[];
  class?: string;
  /** One `tbody` or several. */
  children: ComponentChildren;
}

/** A table that scrolls sideways where it does not fit. */
export function Table({ label, columns, class: name = "", children }: Props) {
  return (
    <div class="scroll" role="region" aria-label={label} tabIndex={0}>
      <table class={`table ${name}`}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        {children}
      </table>
    </div>
  );
}
