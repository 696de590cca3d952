import { type Actor, recordActivity } from "../activity/record";
import { AppError, isAppError } from "../base/errors";
import type { Resolver } from "../http/addresses";
import { hostAndPort } from "../http/client";
import { withLock } from "../jobs/lock";
import { connection } from "../store/database/connection";
import { sql } from "../store/database/sql";
import { batches, write } from "../store/transaction";
import { crawlLock } from "./delete";
import { type AddressQuestion, chooseScope, type LocatedSite, locateSite, type TypedAddress } from "./locate-site";
import { defaultName, findSiteId, getSite, type Site } from "./site";

export interface TypedMove extends TypedAddress {
  /** When the folder differs: whether the pages went with it, or only the part that is crawled changes. */
  pages?: "moved" | "stayed";
}

export type MoveQuestion = AddressQuestion | { ask: "pages"; from: string; to: string };

const PATH_COLUMNS = { Page: "path", Choice: "path", Rule: "pattern" };

/** Swaps the folder in every stored path, in one transaction: half a move could not be told from a whole one. */
function changeFolder(siteId: number, from: string, to: string): void {
  const values = { siteId, from, to };
  const swapped = (column: string): string => `@to || substr(${column}, length(@from) + 1)`;
  const inFolder = (column: string): string => `siteId = @siteId AND substr(${column}, 1, length(@from)) = @from`;
  for (const [table, column] of Object.entries(PATH_COLUMNS)) {
    // By way of a mark, as a new path may be another row's old one.
    sql(`UPDATE ${table} SET ${column} = '#' || ${swapped(column)} WHERE ${inFolder(column)}`).run(values);
    sql(`UPDATE OR REPLACE ${table} SET ${column} = substr(${column}, 2) WHERE siteId = ? AND ${column} GLOB '#*'`).run(
      siteId,
    );
  }
  for (const column of ["spelling", "canonical", "redirectTo"]) {
    sql(`UPDATE Page SET ${column} = ${swapped(column)} WHERE ${inFolder(column)}`).run(values);
  }
  // Without this trigger the worker builds the URL list's search and folder counts afresh.
  connection().sqlite.exec("DROP TRIGGER IF EXISTS backlog_delete");
}

/** Runs a statement that ends in a condition on pages over all of a site's, in short transactions. */
async function onAllPages(siteId: number, statement: string, values: object = {}): Promise<void> {
  const ids = sql<{ id: number }>("SELECT id FROM Page WHERE siteId = ? AND id > ? ORDER BY id LIMIT 500");
  const run = sql(`${statement} AND siteId = @siteId AND id BETWEEN @first AND @last`);
  for await (const rows of batches((after) => ids.all(siteId, after))) {
    await write(() => run.run({ ...values, siteId, first: rows[0]?.id, last: rows.at(-1)?.id }));
  }
}

async function move(site: Site, { address, allowPrivate }: LocatedSite, pagesMoved: boolean): Promise<void> {
  const folder = address.url.slice(address.origin.length);
  const name = site.name === defaultName(site.url) ? defaultName(address.url) : site.name;
  const access = hostAndPort(site.url) === hostAndPort(address.url) ? site.access : null;
  // With no reader a page is fetched in full, and what differs (its links, for one) moves no date.
  await onAllPages(site.id, "UPDATE Page SET readerId = NULL WHERE readerId IS NOT NULL");
  await write(() => {
    const update = sql("UPDATE Site SET url = ?, homePath = ?, name = ?, allowPrivate = ?, access = ? WHERE id = ?");
    update.run(address.url, address.homePath, name, Number(allowPrivate), access, site.id);
    const endCrawl = sql(
      `UPDATE Crawl SET state = 'finished', phase = 'done', cutShortBy = 'stopped', finishedAt = ?
       WHERE siteId = ? AND state IN ('running', 'paused')`,
    );
    endCrawl.run(Date.now(), site.id);
    if (pagesMoved) changeFolder(site.id, site.scope.folder, folder);
  });
  if (folder === site.scope.folder) return;
  const outside = "DELETE FROM Page WHERE substr(path, 1, length(@folder)) <> @folder AND path <> @homePath";
  await onAllPages(site.id, outside, { folder, homePath: getSite(site.id).scope.homePath });
}

/** Gives a site a new address. Rules, choices and dates stay; the tick and the credentials stay with the old host. */
export async function moveSite(
  site: Site,
  typed: TypedMove,
  actor: Actor,
  resolver?: Resolver,
): Promise<MoveQuestion | Site> {
  const refuse = (message: string, remedy: string): AppError =>
    new AppError("cannot-move", { message, remedy, field: "address" });
  const scope = chooseScope(typed);
  if ("ask" in scope) return scope;
  const other = findSiteId(scope) ?? site.id;
  if (other !== site.id) throw refuse(`That is the address of ${getSite(other).name}.`, "Delete that site first.");
  const to = scope.url.slice(scope.origin.length);
  const from = site.scope.folder;
  if (to !== from && !typed.pages) return { ask: "pages", from, to };
  const located = await locateSite(scope, typed, resolver);
  if ("ask" in located) return located;
  if (located.address.url === site.url) throw refuse("The site is at that address already.", "Enter its new one.");
  try {
    const pagesMoved = to !== from && typed.pages === "moved";
    await withLock(crawlLock(site.id), () => move(site, located, pagesMoved), { wait: false });
  } catch (error) {
    throw isAppError(error, "locked") ? refuse("The site is being crawled.", "Stop the crawl, then move it.") : error;
  }
  const summary = `Moved the site from ${site.url} to ${located.address.url}.`;
  await recordActivity({ siteId: site.id, actor, kind: "site.moved", summary });
  return getSite(site.id);
}
