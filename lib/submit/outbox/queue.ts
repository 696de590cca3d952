import { reloadSite, type Site } from "../../sites/site";
import { type Backfill, replaceBackfill, updateEngineProgress } from "../../store/submit/engines";
import { isExcluded, listedCount, listedPage, type PageChange, removedPage } from "../../store/submit/pages";
import { write } from "../../store/transaction";
import { publicRoot } from "../../urls/scope";
import type { SiteFiles } from "../adapters/adapter";
import type { Engine } from "../engines/lookup";
import { backfillPages, changedFiles, changedPages, isFirstSubmit, isUnderKeyFile, takesChanges } from "./changes";
import { queuePages, replaceFiles } from "./outbox";

/** Queues what differs between the engine's version and the verified one. Returns how much was new to the outbox. */
export async function queueChanges(site: Site, engine: Engine, files: SiteFiles): Promise<number> {
  const version = site.liveVersion;
  let added = 0;
  let backfill: Backfill = null;
  if (takesChanges(engine) && version !== null) {
    for await (const pages of backfillPages(site, engine, version))
      added += await queuePages(engine.id, pages, version);
    for await (const pages of changedPages(site, engine, version)) added += await queuePages(engine.id, pages, version);
    const offers = engine.backfill === null && isFirstSubmit(site, engine) && listedCount(site.id, version) > 1;
    backfill = offers || engine.backfill === "offered" ? "offered" : null;
  }
  // The engine's version moves only now, so after a crash the same differences are found again.
  return write(() => {
    added += replaceFiles(engine.id, changedFiles(engine, files), version);
    updateEngineProgress(engine.id, { queuedVersion: version, root: publicRoot(site.scope) });
    // A Submit for a later version may have been asked for meanwhile.
    if (reloadSite(site).liveVersion === version) updateEngineProgress(engine.id, { requestedBy: null });
    // An editor may have answered the offer meanwhile.
    replaceBackfill(engine.id, engine.backfill, backfill);
    return added;
  });
}

/** The chosen pages that engines may hear of: listed ones, and ones that the site itself has taken away. */
export function choosablePages(site: Site, paths: string[]): PageChange[] {
  return [...new Set(paths)]
    .filter((path) => !isExcluded(site.id, path))
    .flatMap((path) => listedPage(site.id, path, site.liveVersion ?? 0) ?? removedPage(site.id, path) ?? []);
}

/** Only an engine that takes every change is sent pages that are gone. */
export function queueChosen(site: Site, engine: Engine, pages: PageChange[]): Promise<number> {
  const wanted = pages.filter((page) =>
    takesChanges(engine) ? isUnderKeyFile(site, page) : page.change !== "removed",
  );
  return queuePages(engine.id, wanted, site.liveVersion);
}
