import { useState } from "preact/hooks";
import type { Receipt, Report } from "../../model/api";
import { messageOf, sendFile } from "../../feed/http";
import { corpusUrl } from "../../feed/urls";
import { parseFlags } from "./flags";
import { freeName } from "./freeName";

export interface Upload {
  file: string;
  corpus: string;
  /** How many sentences the corpus had before. */
  earlier: number;
  /** The share of the file that has gone. */
  sent: number;
  receipt: Receipt | null;
  error: string | null;
}

export function hasFailed({ error, receipt }: Upload): boolean {
  return error !== null || receipt?.accepted === 0;
}

/** Whatever is left out, the server works out from the file, or has a default for. */
export interface UploadOptions {
  corpus?: string;
  encoding?: string;
  flags?: string;
}

export interface Uploader {
  /** The newest. An earlier one goes on unseen. */
  upload: Upload | null;
  start: (file: File, options?: UploadOptions) => void;
  close: () => void;
}

export function useUpload(reports: readonly Report[], onStart: (corpus: string) => void): Uploader {
  const [state, setState] = useState<(Upload & { source: File }) | null>(null);

  function start(file: File, { corpus: given, encoding, flags = "" }: UploadOptions = {}) {
    const corpus =
      given ??
      freeName(
        file.name,
        reports.map((report) => report.corpus),
      );
    const earlier = Math.max(
      0,
      ...reports.filter((r) => r.corpus === corpus).map((r) => r.sentences),
    );
    const update = (changes: Partial<Upload>) => {
      setState((old) => (old?.source === file ? { ...old, ...changes } : old));
    };
    setState({
      source: file,
      file: file.name,
      corpus,
      earlier,
      sent: 0,
      receipt: null,
      error: null,
    });
    onStart(corpus);
    sendFile(
      corpusUrl(corpus, "sentences", { encoding, ...parseFlags(flags), file: file.name }),
      file,
      (sent) => {
        update({ sent });
      },
    ).then(
      (receipt) => {
        update({ receipt: receipt as Receipt });
      },
      (error: unknown) => {
        update({ error: messageOf(error) });
      },
    );
  }

  return {
    upload: state,
    start,
    close: () => {
      setState(null);
    },
  };
}
