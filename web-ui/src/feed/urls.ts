export type Params = Record<string, string | number | boolean | null | undefined | string[]>;

export function socketUrl({ protocol, host }: Pick<Location, "protocol" | "host">): string {
  return `${protocol === "https:" ? "wss" : "ws"}://${host}/ws`;
}

/** Leaves out what is null, and repeats the name for each item of a list. */
export function queryString(params: Params): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    for (const item of [value ?? []].flat()) query.append(name, String(item));
  }
  return query.toString();
}

export function corpusPath(corpus: string): string {
  return `/api/corpora/${encodeURIComponent(corpus)}`;
}

export function corpusUrl(corpus: string, route: string, params: Params): string {
  return `${corpusPath(corpus)}/${route}?${queryString(params)}`;
}

/** A route of the report's corpus and run. */
export function apiUrl(
  { corpus, run }: { corpus: string; run: { id: string } },
  route: string,
  params: Params = {},
): string {
  return corpusUrl(corpus, route, { run: run.id, ...params });
}
