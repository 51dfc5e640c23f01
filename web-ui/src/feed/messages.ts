import type { Report } from "../model/report";

export interface Status {
  time: number;
  /** Something that the user must fix, such as an unreachable broker. */
  problem: string | null;
  /** Such as a full disk, or records that a rebuild could not bring back. */
  warnings: string[];
  runs: { run: string; lag: number; sentencesPerSecond: number }[];
}

export type Message =
  | { type: "snapshot"; reports: Report[]; status: Status }
  | { type: "report"; report: Report }
  | { type: "status"; status: Status };

const TYPES: readonly unknown[] = ["snapshot", "report", "status"] satisfies Message["type"][];

/** Null for a frame that this page does not know. The fields of a known type are trusted. */
export function parseMessage(frame: unknown): Message | null {
  if (typeof frame !== "string") return null;
  try {
    const parsed = JSON.parse(frame) as { type?: unknown } | null;
    return TYPES.includes(parsed?.type) ? (parsed as Message) : null;
  } catch {
    return null;
  }
}
