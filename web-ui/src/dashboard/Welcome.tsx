import type { FeedState } from "../feed/state";

const RECORD = `{"text": "Obama left Chicago.", "mentions": [{"start": 0, "end": 5, "entity": "Q76"}]}`;

/** The page while there is no report to show. */
export function Welcome({ feed }: { feed: FeedState }) {
  if (feed.reports !== null) {
    return (
      <section class="card welcome">
        <h2>No corpus yet</h2>
        <p>Send a file, and its scores appear here as the model reads it.</p>
        <pre>./referent ingest FILE --corpus NAME</pre>
        <p>The file holds one sentence a line, with its mentions:</p>
        <pre>{RECORD}</pre>
      </section>
    );
  }
  if (feed.connection === "connecting") return null;
  return (
    <section class="card welcome">
      <h2>The server does not answer</h2>
      <p>This page keeps trying. If the server has stopped, start it again:</p>
      <pre>./referent serve</pre>
    </section>
  );
}
