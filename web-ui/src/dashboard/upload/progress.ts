import type { Report } from "../../model/api";
import { formatCount, formatCountOf, formatShare } from "../../model/format";
import type { Upload } from "./useUpload";

export interface Progress {
  text: string;
  /** Null once there is nothing to wait for. */
  share: number | null;
}

/**
 * Where an upload stands: being sent, read by the model, scored, or done. `quiet` says that the
 * report has stayed settled since the receipt: repeated records count once, so the count alone
 * may never reach the receipt's.
 */
export function progressOf(upload: Upload, report: Report | undefined, quiet: boolean): Progress {
  const { sent, receipt, earlier } = upload;
  if (receipt === null) return { text: `Sending: ${formatShare(sent)}`, share: sent };
  const { accepted, rejected } = receipt;
  const refused = rejected > 0 ? `, ${formatCount(rejected)} refused` : "";
  const read = (report?.sentences ?? earlier) - earlier;
  if (accepted === 0 || quiet || (read >= accepted && report?.settled)) {
    return {
      text: `Done: ${formatCountOf(accepted, "sentence")} accepted${refused}.`,
      share: null,
    };
  }
  if (read >= accepted) return { text: "Working out the last scores…", share: 1 };
  return {
    text: `The model has read ${formatCount(read)} of ${formatCount(accepted)}${refused}.`,
    share: read / accepted,
  };
}
