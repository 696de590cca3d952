import path from "node:path";
import { errorCode } from "../base/errors";
import { defaultDataFolder } from "../files/default-data";

/** Makes `main` the whole life of this process, which was started from a bundle in dist/. */
export async function runProcess(main: (args: string[]) => Promise<number>): Promise<never> {
  process.env.MAPWRIGHT_ROOT = path.dirname(import.meta.dirname);
  process.env.MAPWRIGHT_DATA = path.resolve(process.env.MAPWRIGHT_DATA || defaultDataFolder());
  const outputs = [process.stdout, process.stderr];
  // Neither a reader that has seen enough, such as `head`, nor a log on a full disk is a reason to abandon the work.
  process.stdout.on("error", (error) => {
    if (errorCode(error) !== "EPIPE") throw error;
  });
  process.stderr.on("error", () => {});
  // Left as it is only if `main` never settles, which must not look like success.
  process.exitCode = 1;
  const exitCode = await main(process.argv.slice(2));
  await Promise.all(outputs.map((output) => new Promise((resolve) => output.write("", resolve))));
  process.exit(exitCode);
}
