import { CHOSEN_REASONS } from "../../listing/reasons";
import { type EntryChange, entryChanges, inVersion } from "../../publish/versions/versions";
import type { Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { publicRoot } from "../../urls/scope";
import type { Announcement, SiteFiles } from "../adapters/adapter";
import { ADAPTERS } from "../adapters/registry";
import { ENGINES } from "../engines/kinds";
import type { Engine } from "../engines/lookup";

// What an engine has not been told. The Submit screen and the outbox both read it here, so they cannot disagree.

export type Change = EntryChange["change"] | "asked";

export interface PageChange extends Pick<EntryChange, "pageId" | "path" | "spelling"> {
  change: Change;
}

export interface FileChange extends Announcement {
  change: Change;
}

const CHOSEN = CHOSEN_REASONS.map((reason) => `'${reason}'`).join(", ");

/** SQL: the editors keep the page at `path` of site @siteId out, published yet or not. */
export function isExcluded(path: string): string {
  return `(EXISTS (SELECT 1 FROM Page p WHERE p.siteId = @siteId AND p.path = ${path} AND +p.verdict IN (${CHOSEN}))
    OR EXISTS (SELECT 1 FROM Choice c WHERE c.siteId = @siteId AND c.path = ${path} AND c.listing = 'exclude'))`;
}

/** Its first Submit, or the first since the site moved to another address. */
export function isFirstSubmit(site: Site, engine: Engine): boolean {
  return engine.root !== publicRoot(site.scope);
}

export function takesPages({ kind }: Engine): boolean {
  return ENGINES[kind].takesPages !== undefined;
}

export function takesChanges({ kind }: Engine): boolean {
  return ENGINES[kind].takesPages === "changes";
}

/** The files that changed since the engine last accepted them, then those of ours that are gone. */
export function changedFiles(engine: Engine, files: SiteFiles): FileChange[] {
  const adapter = ADAPTERS[engine.kind].files;
  const wanted = adapter?.pick(files) ?? [];
  const known = sql<Announcement>("SELECT role, url, mark FROM AcceptedFile WHERE engineId = ?").all(engine.id);
  const marks = new Map(known.map(({ url, mark }) => [url, mark]));
  const stillWanted = new Set(wanted.map(({ url }) => url));
  const gone = adapter?.withdraw ? known.filter(({ url, role }) => role !== "own" && !stillWanted.has(url)) : [];
  return [
    ...wanted
      .filter(({ url, mark }) => marks.get(url) !== mark)
      .map((file): FileChange => ({ ...file, change: marks.has(file.url) ? "changed" : "new" })),
    ...gone.map((file): FileChange => ({ ...file, change: "removed" })),
  ];
}

/** A home page at `/blog` lies outside `/blog/`, all that a key file there speaks for, and would spoil its whole batch. */
export function isUnderKeyFile(site: Site, { path }: { path: string }): boolean {
  return path.startsWith(site.scope.folder);
}

/** The page at `path`, if that version lists it. */
export function listedPage(siteId: number, path: string, version: number): PageChange | undefined {
  return sql<PageChange>(
    `SELECT e.pageId, e.path, e.spelling, 'asked' AS change
     FROM Page p CROSS JOIN Entry e INDEXED BY Entry_pageId_idx ON e.pageId = p.id
     WHERE p.siteId = @siteId AND p.path = @path AND ${inVersion("e", "@version")}`,
  ).get({ siteId, path, version });
}

/** The home page; where that is not listed (it may redirect to a language), the listed page nearest to it. */
export function homePage(site: Site, version: number): PageChange | undefined {
  const home = listedPage(site.id, site.scope.homePath, version);
  if (home && isUnderKeyFile(site, home)) return home;
  const next = sql<string>("SELECT path FROM Page WHERE siteId = ? AND verdict = 'listed' ORDER BY id LIMIT 100");
  const paths = next.pluck().all(site.id);
  return paths.map((path) => listedPage(site.id, path, version)).find((page) => page && isUnderKeyFile(site, page));
}

/** An engine that was turned on before anything was published starts from the first publication. */
function baselineOf(engine: Engine, version: number): number {
  const first = sql<number | null>("SELECT min(number) FROM Version WHERE siteId = ?").pluck().get(engine.siteId);
  return Math.min(engine.queuedVersion ?? first ?? version, version);
}

/** Leaves out what an editor sent by hand when the page was already as it is now. */
function notSentYet(engine: Engine, version: number): (page: PageChange) => boolean {
  const told = sql(
    `SELECT 1 FROM Told t CROSS JOIN Receipt r ON r.id = t.receiptId
     WHERE t.pageId = ? AND t.version = ? AND r.engineId = ?`,
  );
  return ({ pageId }) => told.get(pageId, version, engine.id) === undefined;
}

/** New, changed and removed pages since the engine's version, in batches. A page that editors took out is no news. */
export async function* changedPages(site: Site, engine: Engine, version: number): AsyncGenerator<PageChange[]> {
  const home = isFirstSubmit(site, engine) ? homePage(site, version) : undefined;
  if (home) yield [home];
  const isUnsent = notSentYet(engine, version);
  for await (const batch of entryChanges(site.id, baselineOf(engine, version), version)) {
    const pages = batch.filter(({ reason }) => reason === null || !CHOSEN_REASONS.includes(reason));
    yield pages.filter((page) => page.path !== home?.path && isUnderKeyFile(site, page) && isUnsent(page));
  }
}

/** Every page of the version, if an editor asked for the rest or for everything again. */
export async function* askedPages(site: Site, engine: Engine, version: number): AsyncGenerator<PageChange[]> {
  if (engine.rest !== "wanted" && engine.rest !== "again") return;
  const isUnsent = engine.rest === "again" ? () => true : notSentYet(engine, version);
  for await (const batch of entryChanges(site.id, null, version)) {
    const pages = batch.filter((page) => isUnderKeyFile(site, page) && isUnsent(page));
    yield pages.map(({ pageId, path, spelling }) => ({ pageId, path, spelling, change: "asked" }));
  }
}

export function listedCount(siteId: number, version: number): number {
  const query = sql<number>("SELECT count FROM Version WHERE siteId = ? AND number = ?");
  return query.pluck().get(siteId, version) ?? 0;
}
