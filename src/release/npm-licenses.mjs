// Writes the licence of every npm package that the pages depend on. From web-ui, after npm ci:
//   node ../src/release/npm-licenses.mjs OUTPUT_FILE
// It reads the lock file and not the bundles, so that one list covers all three pages and their workers.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

function describe(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (!license && texts.length === 0) throw new Error(`${folder} states no licence, so it cannot be bundled.`);
  return [`${"=".repeat(80)}\n${name} ${version} (${license ?? "see below"})`, ...texts].join("\n\n");
}

const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
const folders = Object.keys(packages).filter((folder) => folder !== "" && !packages[folder].dev);
const output = process.argv[2];
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, [...new Set(folders.map(describe))].join("\n\n") + "\n");
