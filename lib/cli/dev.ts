import fs from "node:fs";
import { appFolder } from "../base/folders";
import { isCheckout } from "../files/default-data";
import { LAUNCH_OPTIONS, launch } from "./launch";
import type { Supervisor } from "./supervisor";
import { usageError } from "./usage";

export const HELP = `Usage: npm run dev -- [options]

Like start, but screens reload and the worker restarts when a source file changes.

${LAUNCH_OPTIONS}`;

function watch(worker: Supervisor): void {
  fs.watchFile(appFolder("dist/worker.js"), { interval: 250 }, () => worker.restart());
}

export function run(args: string[]): Promise<number> {
  if (!isCheckout()) throw usageError("dev needs Mapwright's sources, and an installed package has none. Use start.");
  return launch(args, { watch });
}
