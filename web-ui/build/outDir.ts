import { resolve } from "node:path";

/** A page's folder: under REFERENT_UI_OUT, which Maven sets, or else under dist. */
export function outDir(page: "dashboard" | "report" | "study"): string {
  const out = process.env.REFERENT_UI_OUT ?? "";
  return resolve(import.meta.dirname, "..", out === "" ? "dist" : out, page);
}
