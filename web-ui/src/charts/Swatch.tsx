import type { Measure } from "../model/measures";
import { lineStyle } from "./marks";

/** A short piece of a measure's line. */
export function Swatch({ measure }: { measure: Measure }) {
  const { stroke, strokeWidth, strokeDasharray } = lineStyle(measure);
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
