import type { Mean, Real } from "../model/api";
import { formatBounds, formatScore, MISSING } from "../model/format";
import { intervalOf } from "./terms";

interface Props {
  mean: Mean | null | undefined;
  format?: (value: Real) => string;
  /** Makes it stand out. */
  lead?: boolean;
}

/** A mean, and its interval in small print. */
export function MeanCell({ mean, format = formatScore, lead }: Props) {
  const interval = intervalOf(mean);
  return (
    <td>
      <span class={lead ? "lead" : undefined}>{mean ? format(mean.value) : MISSING}</span>
      {interval && <small class="hint interval">{formatBounds(interval, format)}</small>}
    </td>
  );
}
