import type { Message } from "../model/api";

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
