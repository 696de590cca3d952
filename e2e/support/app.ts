import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { closeDatabase } from "../../lib/db/connection";

const COMMAND = path.join(import.meta.dirname, "../../bin/mapwright.js");

export type App = Awaited<ReturnType<typeof startApp>>;

/** The production build, on a free port and a new data folder, with no account yet. */
export async function startApp({ args = [], env = {} }: { args?: string[]; env?: Record<string, string> } = {}) {
  const data = fs.mkdtempSync(path.join(os.tmpdir(), "mapwright-e2e-"));
  const child = spawn(process.execPath, [COMMAND, "start", "--port", "0", "--data", data, ...args], {
    env: { ...process.env, MAPWRIGHT_LOG: "warn", ...env },
  });
  const exited = once(child, "exit");
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        const address = /running at (http\S+?)\/?\s/.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    void exited.then(() => reject(new Error(`Mapwright did not start:\n${output}`)));
  });

  return {
    url,
    data,
    output: () => output,
    /** Points this process's lib/ at the server's data folder, so that a test can make its own data. */
    attach() {
      if (process.env.MAPWRIGHT_DATA !== data) closeDatabase();
      process.env.MAPWRIGHT_DATA = data;
    },
    async stop() {
      if (process.env.MAPWRIGHT_DATA === data) closeDatabase();
      child.kill();
      await exited;
      fs.rmSync(data, { recursive: true, force: true });
    },
  };
}
