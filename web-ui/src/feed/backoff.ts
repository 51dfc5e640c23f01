const FIRST_MS = 250;
const LONGEST_MS = 5_000;

/**
 * How long to wait after `failures` earlier attempts in a row have failed. `jitter`, from 0 to 1,
 * keeps the pages of a restarted server from all returning at once.
 */
export function reconnectDelay(failures: number, jitter: number): number {
  return Math.min(LONGEST_MS, FIRST_MS * 2 ** failures) * (1 - jitter / 2);
}
