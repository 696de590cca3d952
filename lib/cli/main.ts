// Built to dist/cli.js, which bin/mapwright.js loads.
import path from "node:path";
import { errorCode } from "../base/errors";
import { defaultDataFolder } from "../files/default-data";
import { runCommand } from "./commands";

process.env.MAPWRIGHT_ROOT = path.dirname(import.meta.dirname);
process.env.MAPWRIGHT_DATA = path.resolve(process.env.MAPWRIGHT_DATA || defaultDataFolder());

const outputs = [process.stdout, process.stderr];
for (const output of outputs) {
  // A reader that has seen enough, such as `head`, is no reason to abandon the work.
  output.on("error", (error) => {
    if (errorCode(error) !== "EPIPE") throw error;
  });
}

const exitCode = await runCommand(process.argv.slice(2));
await Promise.all(outputs.map((output) => new Promise((resolve) => output.write("", resolve))));
process.exit(exitCode);
