import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { inRoot, ROOT } from "./parts.mjs";

/** A failure whose message says all that the user needs. */
export class BuildError extends Error {}

/** Standard output belongs to the command that is waiting for the build. */
export const say = (text) => process.stderr.write(`${text}\n`);

const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1", DO_NOT_TRACK: "1" };

/** Runs a program in the project's root. Resolves to whether it succeeded, and what it printed. */
export function run(program, args, { env, show = false, shell = false } = {}) {
  return new Promise((resolve) => {
    const stdio = show ? "inherit" : ["ignore", "pipe", "pipe"];
    const child = spawn(program, args, { cwd: ROOT, stdio, shell, env: { ...process.env, ...NO_TELEMETRY, ...env } });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => (output += chunk));
    child.on("error", (error) => resolve({ ok: false, output: error.message }));
    child.on("close", (code) => resolve({ ok: code === 0, output: output.trim() }));
  });
}

/** Runs an installed package's command, with no help from PATH. */
export function runTool(packageName, command, args, options) {
  const folder = inRoot("node_modules", packageName);
  const { bin } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  return run(process.execPath, [path.join(folder, bin[command] ?? bin), ...args], options);
}

/** Runs npm on this project, even when called from inside a global install. */
export function runNpm(args, options) {
  const local = [...args, "--global=false", "--prefix=.", "--dry-run=false"];
  const npm = process.env.npm_execpath;
  if (npm && path.basename(npm) === "npm-cli.js") return run(process.execPath, [npm, ...local], options);
  return run("npm", local, { ...options, shell: process.platform === "win32" });
}

export async function mustSucceed(running, failure) {
  const { ok, output } = await running;
  if (!ok) throw new BuildError(`${output}\n\n${failure}`.trim());
}
