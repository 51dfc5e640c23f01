import { formatCount } from "../model/format";

interface Props {
  offset: number;
  size: number;
  total: number;
  onTurn: (offset: number) => void;
  /** Where the next page starts, if rows have left this one. */
  next?: number;
}

export function Pager({ offset, size, total, onTurn, next = offset + size }: Props) {
  if (offset === 0 && total <= size) return null;
  const end = Math.min(offset + size, total);
  return (
    <span class="pager">
      <span class="hint">
        {formatCount(Math.min(offset + 1, end))}–{formatCount(end)} of {formatCount(total)}
      </span>
      <button
        class="button icon"
        aria-label="Previous page"
        disabled={offset === 0}
        onClick={() => {
          onTurn(Math.max(0, offset - size));
        }}
      >
        ‹
      </button>
      <button
        class="button icon"
        aria-label="Next page"
        disabled={end >= total}
        onClick={() => {
          onTurn(next);
        }}
      >
        ›
      </button>
    </span>
  );
}
