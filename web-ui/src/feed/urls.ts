import type { Report } from "../model/report";

export function socketUrl({ protocol, host }: Pick<Location, "protocol" | "host">): string {
  return `${protocol === "https:" ? "wss" : "ws"}://${host}/ws`;
}

export function reportUrl({ corpus, run }: Report): string {
  return `/api/corpora/${encodeURIComponent(corpus)}/report?run=${encodeURIComponent(run.id)}`;
}
