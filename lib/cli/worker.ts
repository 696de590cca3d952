import { once } from "node:events";
import { redisUrl } from "../inspect/queue/redis";
import { startInspectionWorker } from "../inspect/queue/worker";
import { parseOptions, print, usageError } from "./usage";

export const HELP = `Usage: mapwright worker [--concurrency N]

Fetches, renders and reads pages for a Mapwright server, through the Redis or Valkey in MAPWRIGHT_REDIS_URL, until
Ctrl-C. It needs no data folder. Give it the server's MAPWRIGHT_QUEUE_KEY, if that has one.

  --concurrency N   Pages in hand at once, of all sites together (default 32)`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, { concurrency: { type: "string", default: "32" } });
  if (positionals.length > 0) throw usageError(`Unexpected argument '${positionals[0]}'.`);
  if (!/^[1-9]\d{0,3}$/.test(String(values.concurrency)))
    throw usageError("--concurrency must be a whole number above 0.");
  if (!redisUrl()) throw usageError("MAPWRIGHT_REDIS_URL is not set: give it the same URL as on the server.");
  const worker = startInspectionWorker(Number(values.concurrency));
  void worker.ready.then(() => print("The worker is ready for pages."));
  await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM"), worker.refused]).finally(worker.close);
  return 0;
}
