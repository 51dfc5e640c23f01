import type { Connection } from "../feed/state";
import { Loading } from "./Loaded";

/** The page until the server has first been heard. */
export function Unreachable({ connection }: { connection: Connection }) {
  if (connection === "connecting") return <Loading />;
  return (
    <section class="card welcome">
      <h2>The server does not answer</h2>
      <p>This page keeps trying. If the server has stopped, start it again:</p>
      <pre>./referent serve</pre>
    </section>
  );
}
