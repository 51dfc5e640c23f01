import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { aStatus } from "../testing/fixtures";
import { connect, SILENCE_MS } from "./connect";
import type { FeedEvent } from "./state";

const STATUS = JSON.stringify({ type: "status", status: aStatus(0) });

class FakeSocket {
  onmessage: ((event: MessageEvent) => void) | null = null;
  onclose: ((event: CloseEvent) => void) | null = null;
  close = vi.fn();

  receive(data: unknown) {
    this.onmessage?.(new MessageEvent("message", { data }));
  }

  drop() {
    this.onclose?.(new Event("close") as CloseEvent);
  }
}

function start() {
  const sockets: FakeSocket[] = [];
  const events: FeedEvent["type"][] = [];
  const open = () => {
    const socket = new FakeSocket();
    sockets.push(socket);
    return socket;
  };
  const stop = connect(open, ({ type }) => events.push(type));

  /** Drops the current socket, and returns how long the next one takes to open. */
  function dropAndWait(): number {
    const before = Date.now();
    sockets.at(-1)?.drop();
    vi.advanceTimersToNextTimer();
    return Date.now() - before;
  }
  return { sockets, events, stop, dropAndWait };
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.spyOn(Math, "random").mockReturnValue(0);
});

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("failed attempts back off, and a message starts the delays afresh", () => {
  const { sockets, dropAndWait } = start();
  expect([dropAndWait(), dropAndWait(), dropAndWait()]).toEqual([250, 500, 1000]);
  sockets.at(-1)?.receive(STATUS);
  expect(dropAndWait()).toBe(250);
  expect(sockets).toHaveLength(5);
});

test("ten seconds of silence after a message lose the connection", () => {
  const { sockets, events } = start();
  vi.advanceTimersByTime(SILENCE_MS - 1);
  sockets[0]?.receive(STATUS);
  vi.advanceTimersByTime(SILENCE_MS - 1);
  expect(events).toEqual(["status"]);
  vi.advanceTimersByTime(1);
  expect(events).toEqual(["status", "lost"]);
  expect(sockets[0]?.close).toHaveBeenCalledOnce();
});

test("a socket that never opens is replaced, and is not heard afterwards", () => {
  const { sockets, events } = start();
  vi.advanceTimersByTime(SILENCE_MS + 250);
  sockets[0]?.receive(STATUS);
  sockets[0]?.drop();
  expect(events).toEqual(["lost"]);
  expect(sockets).toHaveLength(2);
});

test.each(['{"type":"later"}', "null", "[]", "{", new ArrayBuffer(1)])(
  "the frame %j is ignored, but shows that the server is there",
  (frame) => {
    const { sockets, events } = start();
    vi.advanceTimersByTime(SILENCE_MS - 1);
    sockets[0]?.receive(frame);
    vi.advanceTimersByTime(SILENCE_MS - 1);
    expect(events).toEqual([]);
  },
);

test("stopping closes the socket and leaves no timer", () => {
  const { sockets, stop } = start();
  stop();
  expect(sockets[0]?.close).toHaveBeenCalledOnce();
  expect(vi.getTimerCount()).toBe(0);
});
