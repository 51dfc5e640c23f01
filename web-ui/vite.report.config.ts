import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { inlinePage } from "./build/inline.ts";
import { outDir } from "./build/outDir.ts";

/** Replaces the bundle's files with report.html, which holds them. */
const singleFile: Plugin = {
  name: "single-file",
  enforce: "post",
  generateBundle(_, bundle) {
    const parts = { script: "", style: "" };
    for (const [name, file] of Object.entries(bundle)) {
      if (file.type === "chunk") parts.script += file.code;
      else if (name.endsWith(".css")) parts.style += Buffer.from(file.source).toString();
      else this.error(`${name} cannot be inlined in report.html.`);
      Reflect.deleteProperty(bundle, name);
    }
    const icon = readFileSync(resolve(import.meta.dirname, "src/logo.svg"), "utf8").trim();
    const source = inlinePage({ ...parts, icon });
    this.emitFile({ type: "asset", fileName: "report.html", source });
  },
};

export default defineConfig({
  plugins: [singleFile],
  build: {
    outDir: outDir("report"),
    emptyOutDir: true,
    reportCompressedSize: false,
    lib: { entry: "src/report/main.tsx", formats: ["iife"], name: "referent" },
  },
});
