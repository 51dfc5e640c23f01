import { formatScore } from "../model/format";

interface Props {
  /** From 0 to 1. */
  value: number | null;
  format?: (value: number | null) => string;
}

/** A number with a bar, so that a column can be read at a glance. */
export function Meter({ value, format = formatScore }: Props) {
  return (
    <span class="meter">
      {value !== null && <span class="bar" style={{ "--value": value }} />}
      <span>{format(value)}</span>
    </span>
  );
}
