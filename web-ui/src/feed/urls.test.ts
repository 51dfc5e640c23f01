import { expect, test } from "vitest";
import { aReport, aRun } from "../testing/fixtures";
import { reportUrl, socketUrl } from "./urls";

test("the socket is secure when the page is", () => {
  expect(socketUrl({ protocol: "http:", host: "localhost:8080" })).toBe("ws://localhost:8080/ws");
  expect(socketUrl({ protocol: "https:", host: "localhost" })).toBe("wss://localhost/ws");
});

test("the report's address escapes the corpus and the run", () => {
  const report = aReport({ corpus: "a/b?", run: aRun({ id: "x&y" }) });
  expect(reportUrl(report)).toBe("/api/corpora/a%2Fb%3F/report?run=x%26y");
});
