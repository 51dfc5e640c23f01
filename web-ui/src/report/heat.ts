import type { Similarities } from "../model/api";

/** The correlation that gets no colour: the lowest tenth in use, so that close values differ. */
export function palest({ values }: Similarities): number {
  const lowest = Math.min(0.9, ...values.flat().filter((value) => value !== null));
  return Math.max(0, Math.floor(lowest * 10) / 10);
}

/** A cell's CSS colour: blue from `floor` up to 1, and orange below 0. */
export function shade(value: number, floor: number): string {
  const share = value < 0 ? -value : (value - floor) / (1 - floor);
  const colour = value < 0 ? "--heat-negative" : "--heat";
  return `color-mix(in srgb, var(${colour}) ${Math.round(share * 100)}%, var(--page))`;
}
