import type { Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { publicRoot } from "../../urls/scope";
import type { SiteFiles } from "../adapters/adapter";
import { type Engine, patchEngine } from "../engines/lookup";
import {
  askedPages,
  changedFiles,
  changedPages,
  isExcluded,
  isFirstSubmit,
  isUnderKeyFile,
  listedCount,
  listedPage,
  type PageChange,
  takesChanges,
} from "./changes";
import { queuePages, setFiles } from "./outbox";

/** Queues what differs between the engine's version and the verified one. Returns how much was new to the outbox. */
export async function queueChanges(site: Site, engine: Engine, files: SiteFiles): Promise<number> {
  const version = site.liveVersion;
  let added = 0;
  let rest: Engine["rest"] = null;
  if (takesChanges(engine) && version !== null) {
    for await (const pages of askedPages(site, engine, version)) added += await queuePages(engine.id, pages, version);
    for await (const pages of changedPages(site, engine, version)) added += await queuePages(engine.id, pages, version);
    const offers = engine.rest === null && isFirstSubmit(site, engine) && listedCount(site.id, version) > 1;
    rest = offers || engine.rest === "offered" ? "offered" : null;
  }
  // The engine's version moves only now, so after a crash the same differences are found again.
  return write(() => {
    added += setFiles(engine.id, changedFiles(engine, files), version);
    patchEngine(engine.id, { queuedVersion: version, root: publicRoot(site.scope), askedBy: null });
    // An editor may have answered the offer meanwhile.
    sql("UPDATE Engine SET rest = ? WHERE id = ? AND rest IS ?").run(rest, engine.id, engine.rest);
    return added;
  });
}

/** The chosen pages that engines may hear of: listed ones, and ones that the site itself has taken away. */
export function choosablePages(site: Site, paths: string[]): PageChange[] {
  const gone = sql<PageChange>(
    `SELECT id AS pageId, path, spelling, 'removed' AS change FROM Page
     WHERE siteId = ? AND path = ? AND +verdict IN ('not-found', 'redirect', 'noindex')`,
  );
  const excluded = sql(`SELECT 1 WHERE ${isExcluded("@path")}`);
  return [...new Set(paths)]
    .filter((path) => excluded.get({ siteId: site.id, path }) === undefined)
    .flatMap((path) => listedPage(site.id, path, site.liveVersion ?? 0) ?? gone.get(site.id, path) ?? []);
}

/** Only IndexNow wants to hear of pages that are gone. */
export function queueChosen(site: Site, engine: Engine, pages: PageChange[]): Promise<number> {
  const wanted = pages.filter((page) =>
    takesChanges(engine) ? isUnderKeyFile(site, page) : page.change !== "removed",
  );
  return queuePages(engine.id, wanted, site.liveVersion);
}
