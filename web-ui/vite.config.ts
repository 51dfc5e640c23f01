import { defineConfig } from "vitest/config";
import { outDir } from "./build/outDir.ts";

const server = "http://127.0.0.1:8080";

export default defineConfig({
  build: {
    outDir: outDir("dashboard"),
    emptyOutDir: true,
    reportCompressedSize: false,
  },
  server: {
    host: "127.0.0.1",
    // Host is passed on unchanged, so that it matches the Origin that the browser sends.
    proxy: { "/api": { target: server }, "/ws": { target: server, ws: true } },
  },
  test: {
    include: ["{src,build}/**/*.test.ts"],
    pool: "threads",
    maxWorkers: 1,
    testTimeout: 60_000,
  },
});
