import { expect, test } from "vitest";
import { reconnectDelay } from "./backoff";

test("the delay doubles up to five seconds, and stays there", () => {
  const delays = [0, 1, 2, 3, 4, 5, 5000].map((failures) => reconnectDelay(failures, 0));
  expect(delays).toEqual([250, 500, 1000, 2000, 4000, 5000, 5000]);
});

test("jitter takes off at most half", () => {
  expect(reconnectDelay(9, 1)).toBe(2500);
});
