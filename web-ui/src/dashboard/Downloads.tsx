import { apiUrl } from "../feed/urls";
import type { Report } from "../model/api";

export function Downloads({ report }: { report: Report }) {
  const files = [
    ["report.html", "The report", "one page that works offline", {}],
    ["report", "The scores", "as JSON", { download: true }],
    ["records.jsonl", "The corpus", "with your corrections, as JSON Lines", {}],
  ] as const;
  return (
    <>
      <button class="button" popovertarget="downloads" data-testid="download">
        Download
      </button>
      <div id="downloads" class="menu" popover="auto">
        {files.map(([route, label, detail, params]) => (
          <a key={route} href={apiUrl(report, route, params)} download>
            <strong>{label}</strong>
            <span class="hint">{detail}</span>
          </a>
        ))}
      </div>
    </>
  );
}
