import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { inlinePage } from "./build/inline.ts";
import { outDir } from "./build/outDir.ts";

/** Replaces the bundle's files with one page, which holds them. */
function singleFile(fileName: string): Plugin {
  return {
    name: "single-file",
    enforce: "post",
    generateBundle(_, bundle) {
      const parts = { script: "", style: "" };
      for (const [name, file] of Object.entries(bundle)) {
        if (file.type === "chunk") parts.script += file.code;
        else if (name.endsWith(".css")) parts.style += Buffer.from(file.source).toString();
        else this.error(`${name} cannot be inlined in ${fileName}.`);
        Reflect.deleteProperty(bundle, name);
      }
      const icon = readFileSync(resolve(import.meta.dirname, "src/logo.svg"), "utf8").trim();
      this.emitFile({ type: "asset", fileName, source: inlinePage({ ...parts, icon }) });
    },
  };
}

/** Builds report.html, or with `--mode study` study.html. */
export default defineConfig(({ mode }) => {
  const page = mode === "study" ? "study" : "report";
  return {
    plugins: [singleFile(`${page}.html`)],
    build: {
      outDir: outDir(page),
      emptyOutDir: true,
      reportCompressedSize: false,
      lib: { entry: `src/${page}/main.tsx`, formats: ["iife"], name: "referent" },
    },
  };
});
