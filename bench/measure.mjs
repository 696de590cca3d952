import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { mapwright } from "../e2e/support/program.mjs";
import { importTypeScript } from "../scripts/import-typescript.mjs";

export const round = (value) => Number(value.toPrecision(3)).toLocaleString("en");
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

const scratchFolders = [];
process.once("exit", () => {
  for (const folder of scratchFolders) fs.rmSync(folder, { recursive: true, force: true });
});

/** A folder that is removed when the benchmark ends. */
export function scratch() {
  scratchFolders.push(fs.mkdtempSync(path.join(os.tmpdir(), "mapwright-bench-")));
  return scratchFolders.at(-1);
}

export function bytesIn(folder) {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, file) => sum + fs.statSync(path.join(file.parentPath, file.name)).size, 0);
}

/** Runs `generate` at concurrency 16, start-up included. It must list `expected` URLs, or the figures mean nothing. */
export async function generate(origin, folder, expected, { args = [], env } = {}) {
  const where = ["--out", `${folder}/out`, "--data", `${folder}/data`];
  const NODE_OPTIONS = `--require ${JSON.stringify(path.join(import.meta.dirname, "usage.cjs"))}`;
  const started = performance.now();
  const { code, stdout, stderr } = await mapwright(
    ["generate", origin, ...where, "--concurrency", "16", "--json", ...args],
    {
      env: { ...env, NODE_OPTIONS },
    },
  );
  const seconds = (performance.now() - started) / 1000;
  const size = code === 0 ? JSON.parse(stdout).listed : -1;
  if (size !== expected && !(size >= expected.atLeast)) throw new Error(`generate went wrong:\n${stdout}${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(/^usage (.*)$/m.exec(stderr)[1]);
  const cpu = (userCPUTime + systemCPUTime) / 1000 / size;
  const text = `${round(size / seconds)} pages a second, ${round(cpu)} ms of CPU a page, ${round(maxRSS / 1024)} MB`;
  return { seconds, cpu, megabytes: maxRSS / 1024, text };
}

export const loadLibrary = () => importTypeScript("bench/library.ts");
