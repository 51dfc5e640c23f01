import { useEffect, useMemo, useState } from "preact/hooks";
import { Card } from "../../components/Card";
import { useQuery } from "../../feed/useQuery";
import type { Studies, Study, StudySummary } from "../../model/api";
import { formatGivenTime } from "../../model/format";
import { StudyBody } from "../../study/StudyBody";
import { KIND_TITLES, modelLabel } from "../../study/terms";
import { Guard } from "../CurrentView";
import { Loaded } from "../Loaded";
import { formatRoute, type Route } from "../route";

const POLL_MS = 3000;

/** Published studies belong to no corpus of the service, so this view needs no scope. */
export function StudiesView({ route }: { route: Route }) {
  const list = useQuery<Studies>("/api/studies", String(useTicks(POLL_MS)));
  // A study that arrives must not take the place of the one being read.
  const [first, setFirst] = useState<string>();
  const newest = list.data?.studies[0]?.id;
  if (first === undefined && newest !== undefined) setFirst(newest);
  const id = route.study ?? first;
  return (
    <div class="view view-studies" role="region" aria-label="Studies">
      <Card id="studies" title="Studies">
        <Loaded query={list}>
          {({ studies }) =>
            studies.length > 0 ? <List studies={studies} shown={id} route={route} /> : <None />
          }
        </Loaded>
      </Card>
      {id !== undefined && (
        <Guard key={id}>
          <One id={id} created={list.data?.studies.find((study) => study.id === id)?.created} />
        </Guard>
      )}
    </div>
  );
}

function List({
  studies,
  shown,
  route,
}: {
  studies: readonly StudySummary[];
  shown: string | undefined;
  route: Route;
}) {
  return (
    <ul class="links">
      {studies.map(({ id, kind, corpus, created, models }) => {
        const names = models
          .filter(({ training }) => training !== "random")
          .map(modelLabel)
          .join("; ");
        return (
          <li key={id}>
            <a
              href={formatRoute({ ...route, study: id })}
              aria-current={id === shown}
              data-testid="study"
            >
              <span class="name">
                {KIND_TITLES[kind]} · <bdi>{corpus}</bdi>
              </span>
              <bdi class="hint" title={names}>
                {names}
              </bdi>
              <span class="hint">{formatGivenTime(created)}</span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}

function None() {
  return (
    <>
      <p>
        None yet. <code>probe</code>, <code>finetune</code> and <code>substitute</code> send their
        results here if you add:
      </p>
      <pre>--publish {location.origin}</pre>
    </>
  );
}

/** `created` changes when the study is published, or published again. */
function One({ id, created }: { id: string; created: string | undefined }) {
  const query = useQuery<Study>(`/api/studies/${encodeURIComponent(id)}`, created ?? "");
  // The page renders at each of the socket's messages, and the charts should not be drawn as often.
  const body = useMemo(() => query.data && <StudyBody study={query.data} />, [query.data]);
  return <Loaded query={query}>{() => body}</Loaded>;
}

/** Counts up while the page is visible. */
function useTicks(ms: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => {
      if (!document.hidden) setTicks((count) => count + 1);
    }, ms);
    return () => {
      clearInterval(timer);
    };
  }, [ms]);
  return ticks;
}
