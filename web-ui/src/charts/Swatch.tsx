import type { LineStyle } from "./marks";

/** A short piece of a line. */
export function Swatch({ style }: { style: LineStyle }) {
  const { stroke, strokeWidth, strokeDasharray } = style;
  return (
    <svg width="26" height="8" aria-hidden="true">
      <path
        d="M2 4h22"
        stroke={stroke}
        stroke-width={strokeWidth}
        stroke-dasharray={strokeDasharray}
        stroke-linecap="round"
      />
    </svg>
  );
}
