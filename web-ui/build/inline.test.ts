import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { DATA_SLOT, inlinePage } from "./inline.ts";

const page = inlinePage({ script: `say('${DATA_SLOT}', "<!--")`, style: "", icon: "<svg/>" });

test("the page has one data slot, whatever its script holds", () => {
  expect(page.split(DATA_SLOT)).toHaveLength(2);
  expect(page.split("</script>")).toHaveLength(3);
  expect(page).not.toContain("<!--");
});

test("the policy allows the script as it is written, and no request", () => {
  const code = /<script>(.*)<\/script>/s.exec(page)?.[1] ?? "";
  const hash = createHash("sha256").update(code).digest("base64");
  expect(page).toContain(`default-src 'none'; script-src 'sha256-${hash}';`);
});
