import { expect, test } from "vitest";
import { anEntity } from "../../testing/fixtures";
import { changes } from "./sides";

test("an entity that either side leaves out has no difference", () => {
  const first = [anEntity("a", null), anEntity("b", 0.9), anEntity("c", 0)];
  const second = [anEntity("a", 0.9), anEntity("b", null), anEntity("c", 0.25)];
  expect(changes(first, second)).toEqual([{ entity: "c", name: "c", a: 0, b: 0.25 }]);
});
