import { reconnectDelay } from "./backoff";
import { parseMessage } from "./messages";
import type { FeedEvent } from "./state";

/** The server speaks twice a second, so a socket that is silent for this long is dead. */
export const SILENCE_MS = 10_000;

export type Socket = Pick<WebSocket, "onmessage" | "onclose" | "close">;

/** Keeps a socket open and reports what happens on it, until the returned function is called. */
export function connect(open: () => Socket, onEvent: (event: FeedEvent) => void): () => void {
  let socket: Socket | undefined;
  // The silence watch while there is a socket, and the next attempt while there is none.
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  function schedule(action: () => void, delay: number) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function attempt() {
    socket = open();
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      schedule(retry, SILENCE_MS);
      const message = parseMessage(data);
      if (message === null) return;
      failures = 0;
      onEvent(message);
    };
    schedule(retry, SILENCE_MS);
  }

  // A dead peer never finishes the closing handshake, so nothing waits for it.
  function abandon() {
    clearTimeout(timer);
    if (socket === undefined) return;
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
    socket = undefined;
  }

  function retry() {
    abandon();
    schedule(attempt, reconnectDelay(failures++, Math.random()));
    onEvent({ type: "lost" });
  }

  attempt();
  return abandon;
}
