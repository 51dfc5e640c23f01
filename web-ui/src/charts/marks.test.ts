import { expect, test } from "vitest";
import { scoreDomain } from "./marks";

test.each([
  { scores: [0.43, null, 0.87], domain: [0.4, 0.9] },
  { scores: [-0.02, 0.3], domain: [-0.1, 0.3] },
  { scores: [1, 1], domain: [0.9, 1] },
  { scores: [0], domain: [0, 0.1] },
  { scores: [null], domain: [0, 1] },
])("the axis of $scores spans $domain", ({ scores, domain }) => {
  expect(scoreDomain(scores)).toEqual(domain);
});
