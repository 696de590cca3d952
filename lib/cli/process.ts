import path from "node:path";
import { errorCode } from "../base/errors";
import { defaultDataFolder } from "../files/default-data";

/** Makes `main` the whole life of this process, which was started from a bundle in dist/. */
export async function runProcess(main: (args: string[]) => Promise<number>): Promise<never> {
  process.env.MAPWRIGHT_ROOT = path.dirname(import.meta.dirname);
  process.env.MAPWRIGHT_DATA = path.resolve(process.env.MAPWRIGHT_DATA || defaultDataFolder());
  const outputs = [process.stdout, process.stderr];
  for (const output of outputs) {
    // A reader that has seen enough, such as `head`, is no reason to abandon the work.
    output.on("error", (error) => {
      if (errorCode(error) !== "EPIPE") throw error;
    });
  }
  // Left as it is only if `main` never settles, which must not look like success.
  process.exitCode = 1;
  const exitCode = await main(process.argv.slice(2));
  await Promise.all(outputs.map((output) => new Promise((resolve) => output.write("", resolve))));
  process.exit(exitCode);
}
