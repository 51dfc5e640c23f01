import { createHash } from "node:crypto";

/** Java replaces this `null` with the page's JSON, so the page must hold the text exactly once. */
export const DATA_SLOT = '<script id="report-data" type="application/json">null</script>';

interface Parts {
  script: string;
  style: string;
  /** SVG source. */
  icon: string;
}

/** A page that needs no other file, and whose policy lets it ask for none. */
export function inlinePage({ script, style, icon }: Parts): string {
  // In a script element these would end it early, or keep it from ending.
  const code = script.replace(/<(?=\/?script|!--)/gi, "\\x3C");
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(code).digest("base64")}'`,
    "style-src 'unsafe-inline'", // Plot writes a style element into each chart
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>referent report</title>
<link rel="icon" type="image/svg+xml" href="data:image/svg+xml,${encodeURIComponent(icon)}">
<style>${style}</style>
</head>
<body>
<noscript>This report needs JavaScript. Its figures are also in the JSON file beside it.</noscript>
${DATA_SLOT}
<script>${code}</script>
</body>
</html>
`;
}
