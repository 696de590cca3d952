import { spawn } from "node:child_process";
import path from "node:path";
import { buildSync } from "esbuild";
import { onTestFinished } from "vitest";

const ROOT = path.resolve(import.meta.dirname, "../..");

/** Runs TypeScript that imports from ./lib in a process of its own, on the running test's data folder. */
export function spawnSource(contents) {
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: ROOT, loader: "ts" },
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    write: false,
  }).outputFiles;
  const child = spawn(process.execPath, ["--input-type=module"], { cwd: ROOT, stdio: ["pipe", "pipe", "inherit"] });
  child.stdin.end(text);
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}
