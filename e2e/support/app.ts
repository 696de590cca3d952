import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { closeDatabase } from "../../lib/store/database/connection";
import { startProgram } from "./program.mjs";

export type App = Awaited<ReturnType<typeof startApp>>;

/** The production build, on a free port and a new data folder, with no account yet. */
export async function startApp({ args = [], env = {} }: { args?: string[]; env?: Record<string, string> } = {}) {
  const data = fs.mkdtempSync(path.join(os.tmpdir(), "mapwright-e2e-"));
  const program = await startProgram(["--port", "0", "--data", data, ...args], {
    env: { MAPWRIGHT_LOG: "warn", ...env },
  });
  return {
    url: program.url.replace(/\/$/, ""),
    setupPath: program.setupPath,
    pidOf: program.pidOf,
    data,
    output: () => program.printed.stdout + program.printed.stderr,
    /** Points this process's lib/ at the server's data folder, so that a test can make its own data. */
    attach() {
      if (process.env.MAPWRIGHT_DATA !== data) closeDatabase();
      process.env.MAPWRIGHT_DATA = data;
    },
    async stop() {
      if (process.env.MAPWRIGHT_DATA === data) closeDatabase();
      await program.signalAll("SIGTERM");
      fs.rmSync(data, { recursive: true, force: true });
    },
  };
}
