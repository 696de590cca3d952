import { COMMAND_LINE } from "../activity/record";
import { AppError } from "../base/errors";
import { hasControls, NAME_PROBLEM } from "../base/fields";
import { workerIsAlive } from "../jobs/status";
import { addSite } from "../pipeline/add-site";
import { getSite } from "../sites/site";
import { parseSiteAddress } from "../urls/address";
import { checkData } from "./data-check";
import { print, printJson, readArguments, usageError } from "./usage";

export const HELP = `Usage: mapwright add URL [options]

Adds a site, as the dashboard does, and queues its first crawl. A URL in a folder adds only that folder.

  --name NAME      What to call it (by default, its URL)
  --even-if-down   Add it although nothing responds there
  --json           Print the site as JSON
  --data DIR       The data folder`;

const OPTIONS = { name: { type: "string" }, "even-if-down": { type: "boolean" }, json: { type: "boolean" } } as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, OPTIONS, ["URL"]);
  checkData();
  const [address = ""] = positionals;
  const { origin, url: scope } = parseSiteAddress(address);
  const answers = { folder: scope.slice(origin.length), allowPrivate: true, evenIfDown: values["even-if-down"] };
  if (hasControls(values.name ?? "")) throw usageError(`--name: ${NAME_PROBLEM}`);
  const added = await addSite({ address, name: values.name, ...answers }, COMMAND_LINE);
  if ("ask" in added) {
    if (added.ask === "folder") throw new Error("The folder was given, so it cannot be asked for.");
    const { kind, message, remedy } = added.problem;
    throw new AppError(kind, { message, remedy: `${remedy} To add it anyway, use --even-if-down.` });
  }
  const { id, name, url } = getSite(added.id);
  const next = workerIsAlive()
    ? "Its first crawl is starting."
    : `Crawl and publish it with \`mapwright run ${id} --force\`.`;
  if (values.json) printJson({ id, name, url, created: added.created });
  else print(added.created ? `Added ${url} as site ${id}. ${next}` : `${url} is already site ${id}.`);
  return 0;
}
