import { formatCount } from "../base/words";
import { groupCounts } from "../store/pages/counts";
import { checkData } from "./data-check";
import { allSites } from "./site-argument";
import { columns, print, printJson, readArguments } from "./usage";

export const HELP = `Usage: mapwright sites [--json] [--data DIR]

Lists the sites, each with its id, the number of URLs in its sitemap and its live version.`;

export async function run(args: string[]): Promise<number> {
  const { values } = readArguments(args, { json: { type: "boolean" } });
  checkData();
  const sites = (await allSites()).map(({ id, name, url, paused, liveVersion }) => {
    return { id, name, url, paused, liveVersion, listed: groupCounts(id).listed };
  });
  const rows = sites.map(({ id, name, url, paused, liveVersion, listed }) => {
    return [String(id), paused ? `${name} (paused)` : name, url, formatCount(listed), String(liveVersion ?? "none")];
  });
  if (values.json) printJson(sites);
  else if (sites.length === 0) print("There are no sites yet. Add one with `mapwright add URL`.");
  else print(columns([["ID", "NAME", "ADDRESS", "LISTED", "VERSION"], ...rows]));
  return 0;
}
