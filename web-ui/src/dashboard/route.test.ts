import { expect, test } from "vitest";
import { aReport, aRun } from "../testing/fixtures";
import { formatRoute, parseRoute, selectReport } from "./route";

test("any name survives the hash", () => {
  const route = { corpus: "a&b=#% +<é>", run: "r/1", layer: 0 };
  expect(parseRoute(formatRoute(route))).toEqual(route);
});

test.each(["", "#", "#%E0%A4%A", "#layer=", "#layer=six"])(
  "the hash %j asks for nothing",
  (hash) => {
    expect(parseRoute(hash)).toEqual({ corpus: null, run: null, layer: null });
  },
);

test("the corpus counts for more than the run when only one can be had", () => {
  const news = aReport();
  const wiki = aReport({ corpus: "wiki", run: aRun({ id: "r2" }) });
  const wikiAgain = aReport({ corpus: "wiki", run: aRun({ id: "r3" }) });
  const reports = [news, wiki, wikiAgain];
  expect(selectReport(reports, { corpus: "wiki", run: "r3" })).toBe(wikiAgain);
  expect(selectReport(reports, { corpus: "wiki", run: "r1" })).toBe(wiki);
  expect(selectReport(reports, { corpus: "gone", run: null })).toBe(news);
});
