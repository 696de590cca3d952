// `generate` must change nothing in a site that the dashboard manages, so it crawls and publishes a working copy: a
// data folder of its own for each --out, which also keeps the versions that the guard compares with.
import fs from "node:fs";
import path from "node:path";
import { dataFolder } from "../base/folders";
import { realFolder } from "../files/output-folder";
import { hashBytes } from "../files/store";
import { withDataFolder } from "../store/database/connection";
import { updateSiteCopy } from "../store/site-copy";
import { type Site, updateSettings } from "./site";

/** So that runs with a new --out each time do not fill the disk. A copy that was dropped is simply made again. */
const COPIES_KEPT = 5;

function copiesFolder(siteId: number): string {
  return dataFolder("generate", String(siteId));
}

function dropLeastUsed(parent: string): void {
  const copies = fs.readdirSync(/*turbopackIgnore: true*/ parent).map((name) => {
    const folder = path.join(/*turbopackIgnore: true*/ parent, name);
    return { folder, usedAt: fs.statSync(/*turbopackIgnore: true*/ folder).mtimeMs };
  });
  const stale = copies.sort((a, b) => b.usedAt - a.usedAt).slice(COPIES_KEPT);
  for (const { folder } of stale) fs.rmSync(folder, { recursive: true, force: true });
}

/** Runs `work` with the site's copy for `out` as this process's data folder. It needs the site's crawl lock. */
export function withWorkingCopy<T>(site: Site, out: string, work: () => Promise<T>): Promise<T> {
  // A move can rewrite every path, so a site at a new address gets a new copy.
  const name = hashBytes(JSON.stringify([site.publicId, site.url, realFolder(out)])).slice(0, 16);
  const folder = path.join(/*turbopackIgnore: true*/ copiesFolder(site.id), name);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.utimesSync(folder, new Date(), new Date());
  dropLeastUsed(copiesFolder(site.id));
  return withDataFolder(folder, async () => {
    updateSiteCopy(site.id);
    // That address is where the site's delivery puts its files, and these go elsewhere.
    await updateSettings(site.id, { files: { baseUrl: "" } });
    return work();
  });
}

/** Needs the site's crawl lock. */
export function removeWorkingCopies(siteId: number): void {
  fs.rmSync(copiesFolder(siteId), { recursive: true, force: true });
}
