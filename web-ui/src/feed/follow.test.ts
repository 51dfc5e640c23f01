import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { follow, LEAST_PAUSE_MS, type Outcome } from "./follow";
import { failure, RequestError } from "./http";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Follows a server that gives these answers in turn, each after `delay` ms, and then the last again. */
function following(answers: (string | RequestError)[], delay = 0) {
  const outcomes: Outcome[] = [];
  const ask = vi.fn(async () => {
    await new Promise((resolve) => setTimeout(resolve, delay));
    const answer = (answers.length > 1 ? answers.shift() : answers[0]) ?? "";
    if (answer instanceof RequestError) throw answer;
    return answer;
  });
  return { ...follow(ask, (outcome) => outcomes.push(outcome)), ask, outcomes };
}

test("many touches cost one more request, and an unchanged answer is not passed on", async () => {
  const { touch, ask, outcomes } = following(["1"]);
  for (let i = 0; i < 50; i++) touch();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(ask).toHaveBeenCalledTimes(2);
  expect(outcomes).toEqual([{ data: 1 }]);
});

test("a slow server gets a pause of four times its work", async () => {
  const { touch, ask } = following(["1"], 3000);
  touch();
  await vi.advanceTimersByTimeAsync(14_900);
  expect(ask).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(200);
  expect(ask).toHaveBeenCalledTimes(2);
});

test("a lost server and a provisional answer are asked again, and a refusal is not", async () => {
  const { ask, outcomes } = following([
    new RequestError("away", 0),
    '{"current":false}',
    failure(404, '{"error":"No such entity."}'),
  ]);
  await vi.advanceTimersByTimeAsync(10 * LEAST_PAUSE_MS);
  expect(ask).toHaveBeenCalledTimes(3);
  expect(outcomes).toEqual([
    { error: "away" },
    { data: { current: false } },
    { error: "No such entity." },
  ]);
});

test("an answer that comes after the stop is dropped", async () => {
  const { stop, touch, ask, outcomes } = following(["1"], 100);
  stop();
  touch();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(ask).toHaveBeenCalledTimes(1);
  expect(outcomes).toEqual([]);
});
