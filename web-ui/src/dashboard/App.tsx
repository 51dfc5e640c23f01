import { useEffect, useRef } from "preact/hooks";
import { Brand } from "../components/Brand";
import { reportUrl } from "../feed/urls";
import { useFeed } from "../feed/useFeed";
import type { Report } from "../model/report";
import { ConnectionBadge, SettledBadge } from "./Badges";
import { Banners } from "./Banners";
import { Overview } from "./Overview";
import { Picker } from "./Picker";
import { type Route, selectReport } from "./route";
import { useRoute } from "./useRoute";
import { Welcome } from "./Welcome";

export function App() {
  const feed = useFeed();
  const [route, navigate] = useRoute();
  const reports = feed.reports ?? [];
  const shown = useShownReport(reports, route);
  const stale = feed.connection !== "live";

  const title = shown ? `${shown.corpus} · referent` : "referent";
  useEffect(() => {
    document.title = title;
  }, [title]);

  function show(corpus: string, run: string, layer = route.layer) {
    navigate({ corpus, run: selectReport(reports, { corpus, run })?.run.id ?? null, layer });
  }

  return (
    <>
      <header class="top">
        <Brand />
        {shown && <Picker reports={reports} shown={shown} onPick={show} />}
        <div class="top-end">
          {shown && <SettledBadge settled={shown.settled} stale={stale} />}
          <ConnectionBadge connection={feed.connection} />
          {shown && (
            <a class="button" href={reportUrl(shown)} download="report.json" data-testid="download">
              Download report
            </a>
          )}
        </div>
      </header>
      <main class={stale ? "stale" : undefined}>
        <Banners feed={feed} route={route} shown={shown} />
        {shown ? (
          <Overview
            report={shown}
            load={feed.load.get(shown.run.id) ?? []}
            layer={route.layer}
            onChooseLayer={(layer) => {
              show(shown.corpus, shown.run.id, layer);
            }}
          />
        ) : (
          <Welcome feed={feed} />
        )}
      </main>
    </>
  );
}

/** Where the route leaves the choice open, stays with the first report shown as others arrive. */
function useShownReport(reports: readonly Report[], route: Route): Report | undefined {
  const first = useRef<Pick<Route, "corpus" | "run"> | null>(null);
  const shown = selectReport(reports, {
    corpus: route.corpus ?? first.current?.corpus ?? null,
    run: route.run ?? first.current?.run ?? null,
  });
  if (shown) first.current ??= { corpus: shown.corpus, run: shown.run.id };
  return shown;
}
