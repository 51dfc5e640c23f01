import { expect, test } from "vitest";
import { aReport, aRun } from "../testing/fixtures";
import { apiUrl, socketUrl } from "./urls";

test("the socket is secure when the page is", () => {
  expect(socketUrl({ protocol: "http:", host: "localhost:8080" })).toBe("ws://localhost:8080/ws");
  expect(socketUrl({ protocol: "https:", host: "localhost" })).toBe("wss://localhost/ws");
});

test("the report's address escapes the corpus and the run", () => {
  const report = aReport({ corpus: "a/b?", run: aRun({ id: "x&y" }) });
  expect(apiUrl(report, "report")).toBe("/api/corpora/a%2Fb%3F/report?run=x%26y");
});

test("a list repeats its name, and null is left out, but not zero", () => {
  expect(apiUrl(aReport(), "map", { entity: ["a+b", "c d"], form: null, layer: 0 })).toBe(
    "/api/corpora/news/map?run=r1&entity=a%2Bb&entity=c+d&layer=0",
  );
});
