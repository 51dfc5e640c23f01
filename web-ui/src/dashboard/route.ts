import type { Report } from "../model/report";

/** What the URL's hash asks for. Null leaves the choice to the page. */
export interface Route {
  corpus: string | null;
  run: string | null;
  /** The layer of the live score. */
  layer: number | null;
}

export function parseRoute(hash: string): Route {
  const params = new URLSearchParams(hash.replace(/^#/, ""));
  const layer = params.get("layer") ?? "";
  return {
    corpus: params.get("corpus"),
    run: params.get("run"),
    layer: /^\d+$/.test(layer) ? Number(layer) : null,
  };
}

export function formatRoute(route: Route): string {
  const params = new URLSearchParams();
  for (const name of ["corpus", "run", "layer"] as const) {
    if (route[name] !== null) params.set(name, String(route[name]));
  }
  return `#${params.toString()}`;
}

/** The report asked for, or else the nearest: another run of the corpus, then another corpus. */
export function selectReport(
  reports: readonly Report[],
  { corpus, run }: Pick<Route, "corpus" | "run">,
): Report | undefined {
  const ofCorpus = reports.filter((report) => report.corpus === corpus);
  const candidates = ofCorpus.length > 0 ? ofCorpus : reports;
  return candidates.find((report) => report.run.id === run) ?? candidates[0];
}
