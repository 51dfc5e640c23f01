import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { formatCount, formatCountOf } from "../../model/format";
import { useScope } from "../scope";
import { type Column, mostMentioned, searcher, sortRows } from "./rows";
import { useVirtualRows } from "./useVirtualRows";

const ROW_HEIGHT = 32;

export interface TableSpec<T> {
  /** What a row is: one, and many. */
  unit: [string, string];
  columns: readonly Column<T>[];
  sort: string;
  rowKey: (row: T) => string;
  /** What the search looks in. */
  text: (row: T) => string;
}

/** A table of any length, with its search and its order in the URL. Only the rows in view are drawn. */
export function DataTable<T extends { mentions: number }>({
  spec,
  rows,
}: {
  spec: TableSpec<T>;
  rows: readonly T[];
}) {
  const { unit, columns, rowKey, text } = spec;
  const { route, navigate } = useScope();
  const sort = route.sort ?? spec.sort;
  const search = route.search ?? "";
  const find = useMemo(
    () => searcher(sortRows(mostMentioned(rows), columns, sort), text),
    [rows, spec, sort],
  );
  const found = useMemo(() => find(search), [find, search]);

  const box = useRef<HTMLDivElement>(null);
  const { first, end } = useVirtualRows(box, found.length, ROW_HEIGHT);
  useLayoutEffect(() => {
    box.current?.scrollTo({ top: 0 });
  }, [sort, search]);

  function sortBy({ key, highFirst }: Column<T>) {
    const [usual, reverse] = highFirst ? [`-${key}`, key] : [key, `-${key}`];
    navigate({ ...route, sort: sort === usual ? reverse : usual }, "replace");
  }

  return (
    <>
      <p class="controls">
        <input
          type="search"
          aria-label={`Search the ${unit[1]}`}
          placeholder={`Search the ${unit[1]}  ( / )`}
          value={search}
          onInput={({ currentTarget: { value } }) => {
            navigate({ ...route, search: value === "" ? null : value }, "replace");
          }}
        />
        <span class="hint" role="status" data-testid="found">
          {found.length < rows.length && `${formatCount(found.length)} of `}
          {formatCountOf(rows.length, ...unit)}
        </span>
      </p>
      <div
        ref={box}
        class="scroll long"
        role="region"
        aria-label={`Table of the ${unit[1]}`}
        tabIndex={0}
      >
        <table
          class="table data"
          aria-rowcount={found.length + 1}
          style={{ "--row": `${ROW_HEIGHT}px` }}
        >
          <thead>
            <tr aria-rowindex={1}>
              {columns.map((column) => (
                <Heading key={column.key} column={column} sort={sort} onSort={sortBy} />
              ))}
            </tr>
          </thead>
          <tbody>
            <tr aria-hidden="true" style={{ height: `${first * ROW_HEIGHT}px` }} />
            {found.slice(first, end).map((row, index) => (
              <Row key={rowKey(row)} row={row} columns={columns} number={first + index + 2} />
            ))}
            <tr aria-hidden="true" style={{ height: `${(found.length - end) * ROW_HEIGHT}px` }} />
          </tbody>
        </table>
        {found.length === 0 && <p class="empty">No {unit[0]} matches.</p>}
      </div>
      <details class="hint glossary">
        <summary>What the columns mean</summary>
        {columns.map(({ key, label, meaning }) => (
          <p key={key}>
            <strong>{label}.</strong> {meaning}
          </p>
        ))}
      </details>
    </>
  );
}

interface RowProps<T> {
  row: T;
  columns: readonly Column<T>[];
  /** From 1, the headings included. */
  number: number;
}

/** Keeps its elements, so that scrolling renders only the rows that come into view. */
function Row<T>({ row, columns, number }: RowProps<T>) {
  return useMemo(
    () => (
      <tr aria-rowindex={number} data-testid="row">
        {columns.map((column) => (
          <td key={column.key} class={classOf(column)}>
            {column.cell(row)}
          </td>
        ))}
      </tr>
    ),
    [row, columns, number],
  );
}

function classOf<T>({ width, minor }: Column<T>): string {
  return `${width === undefined ? "text" : ""} ${minor ? "minor" : ""}`;
}

interface HeadingProps<T> {
  column: Column<T>;
  sort: string;
  onSort: (column: Column<T>) => void;
}

function Heading<T>({ column, sort, onSort }: HeadingProps<T>) {
  const { key, label, meaning, width } = column;
  const descending = sort === `-${key}` ? "descending" : undefined;
  return (
    <th
      scope="col"
      class={classOf(column)}
      style={{ width: width === undefined ? "auto" : `${width}px` }}
      aria-sort={sort === key ? "ascending" : descending}
    >
      <button
        title={meaning}
        onClick={() => {
          onSort(column);
        }}
      >
        {label}
      </button>
    </th>
  );
}
