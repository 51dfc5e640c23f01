import { useEffect, useState } from "preact/hooks";
import type { FeedState } from "../../feed/state";
import type { Report } from "../../model/api";
import { progressOf } from "./progress";
import { hasFailed, type Upload, type Uploader } from "./useUpload";

/** Longer than a report takes to learn that more has arrived. */
const QUIET_MS = 3000;

export function UploadBanner({
  uploader: { upload, close },
  feed,
}: {
  uploader: Uploader;
  feed: FeedState;
}) {
  if (upload === null) return null;
  const reports = feed.reports?.filter(({ corpus }) => corpus === upload.corpus) ?? [];
  const report = reports.toSorted((a, b) => b.sentences - a.sentences)[0];
  return (
    <Banner
      key={`${upload.corpus} ${upload.file}`}
      upload={upload}
      report={report}
      onClose={close}
    />
  );
}

interface Props {
  upload: Upload;
  report: Report | undefined;
  onClose: () => void;
}

function Banner({ upload, report, onClose }: Props) {
  const { file, receipt, error } = upload;
  const [quietSince, setQuietSince] = useState<Upload["receipt"]>(null);
  useEffect(() => {
    if (!report?.settled) return undefined;
    const timer = setTimeout(setQuietSince, QUIET_MS, receipt);
    return () => {
      clearTimeout(timer);
    };
  }, [receipt, report?.settled]);

  const { text, share } = progressOf(upload, report, quietSince === receipt);
  const failed = hasFailed(upload);
  const [refusal] = receipt?.refusals ?? [];
  return (
    <div
      class={`banner upload ${failed ? "bad" : share === null ? "good" : ""}`}
      data-testid="upload"
    >
      <bdi class="name clipped">{file}</bdi>
      <span role={failed ? "alert" : undefined}>{error ?? text}</span>
      {error === null && share !== null && <progress value={share} aria-label="Progress" />}
      <button class="button icon" aria-label="Hide this" onClick={onClose}>
        ×
      </button>
      {refusal && (
        <p class="hint">
          First refusal: <bdi>{refusal.place}</bdi>: {refusal.reason}
        </p>
      )}
      {receipt?.notes.map((note) => (
        <p key={note} class="hint">
          {note}
        </p>
      ))}
    </div>
  );
}
