// Runs the real command line, for tests, the soak and the package check.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** The package check points this at an installed copy. */
const COMMAND = process.env.MAPWRIGHT_TEST_COMMAND ?? path.resolve(import.meta.dirname, "../../bin/mapwright.js");
const PATIENCE = 110_000;

/** Polls until `check` gives something truthy, and returns that. */
export async function until(what, check) {
  for (const started = performance.now(); performance.now() - started < PATIENCE; await sleep(20)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

/** `through` is a command that sets the scene and then becomes Node, such as `prlimit`. */
export function launch(
  args,
  { node = process.execPath, command = COMMAND, through = [], env, input = "", ...options },
) {
  const [program, ...rest] = [...through, node, command, ...args];
  const child = spawn(program, rest, { env: { ...process.env, ...env }, ...options });
  child.stdin.end(input);
  const printed = { stdout: "", stderr: "" };
  for (const name of Object.keys(printed)) child[name].on("data", (chunk) => (printed[name] += chunk));
  // "close" waits for the output to end, and so for every child process that shares it.
  const ended = once(child, "close").then(([code]) => ({ code, ...printed }));
  return { child, printed, ended };
}

/** Runs one command to its end: `{code, stdout, stderr}`. */
export function mapwright(args, options = {}) {
  return launch(args, options).ended;
}

/** Runs `mapwright start`, and waits for its address. */
export async function startProgram(args, options = {}) {
  const env = { MAPWRIGHT_LOG: "debug", ...options.env };
  const { child, printed, ended } = launch(["start", ...args], { ...options, env });
  let over = false;
  void ended.then(() => (over = true));
  const url = await until("the app to start", () => {
    if (over) throw new Error(`The app ended:\n${printed.stderr}`);
    return /running at (\S+)\n/.exec(printed.stdout)?.[1];
  });
  /** The id of the "launcher"; or, with the debug log on, of the latest "worker" or "dashboard". */
  function pidOf(name) {
    const starts = printed.stderr.matchAll(new RegExp(`"process.started","name":"${name}","pid":(\\d+)`, "g"));
    return name === "launcher" ? child.pid : Number([...starts].at(-1)?.[1]);
  }

  /** Signals the processes together, as a terminal would, and waits until they are gone. */
  function signalAll(signal) {
    for (const pid of over ? [] : ["launcher", "worker", "dashboard"].map(pidOf).filter(Boolean)) {
      try {
        process.kill(pid, signal);
      } catch (error) {
        if (error.code !== "ESRCH") throw error;
      }
    }
    return ended;
  }

  /** The set-up link's path and query, while there is no account. */
  const setupPath = /\/setup\?token=\w+/.exec(printed.stdout)?.[0];
  return { url, setupPath, printed, ended, pidOf, signalAll };
}
