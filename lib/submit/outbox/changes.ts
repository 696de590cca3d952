import { UNANNOUNCED_REASONS } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import { entryChanges } from "../../store/publish/entry-changes";
import { acceptedFiles } from "../../store/submit/accepted-files";
import { type FileChange, outboxFiles } from "../../store/submit/outbox";
import { firstListedPaths, listedPage, oldestVersion, type PageChange } from "../../store/submit/pages";
import { wasSubmitted } from "../../store/submit/receipts";
import { publicRoot } from "../../urls/scope";
import type { SiteFiles } from "../adapters/adapter";
import { ADAPTERS } from "../adapters/registry";
import { ENGINES } from "../engines/kinds";
import type { Engine } from "../engines/lookup";
import { isOnlyReworded } from "./feeds";

// What changed since an engine's last accepted version. The dashboard and the outbox both read it here, so they cannot disagree.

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
  const known = acceptedFiles(engine.id);
  const fingerprints = new Map(known.map(({ url, fingerprint }) => [url, fingerprint]));
  const stillWanted = new Set(wanted.map(({ url }) => url));
  const gone = adapter?.withdraw ? known.filter(({ url, role }) => role !== "own" && !stillWanted.has(url)) : [];
  const changed = wanted
    .filter(({ url, fingerprint }) => fingerprints.get(url) !== fingerprint)
    .filter((file) => !isOnlyReworded(file, fingerprints.get(file.url)))
    .map((file): FileChange => ({ ...file, change: fingerprints.has(file.url) ? "changed" : "new" }));
  const waits = adapter?.withdrawsWithChanges && changed.length === 0 && outboxFiles(engine.id).length === 0;
  return [...changed, ...(waits ? [] : gone).map((file): FileChange => ({ ...file, change: "removed" }))];
}

/** A key file in `/blog/` covers only that folder. One URL outside it, such as `/blog`, gets a whole batch refused. */
export function isUnderKeyFile(site: Site, { path }: { path: string }): boolean {
  return path.startsWith(site.scope.folder);
}

/** The home page; where that is not listed (it may redirect to a language), the listed page nearest to it. */
export function homePage(site: Site, version: number): PageChange | undefined {
  const home = listedPage(site.id, site.scope.homePath, version);
  if (home && isUnderKeyFile(site, home)) return home;
  const paths = firstListedPaths(site.id, 100);
  return paths.map((path) => listedPage(site.id, path, version)).find((page) => page && isUnderKeyFile(site, page));
}

/** An engine that was turned on before anything was published starts from the first publication. */
function baselineOf(engine: Engine, version: number): number {
  return Math.min(engine.queuedVersion ?? oldestVersion(engine.siteId) ?? version, version);
}

/** New, changed and removed pages since the engine's version, in batches. Pages that editors or Clean-up excluded are left out. */
export async function* changedPages(site: Site, engine: Engine, version: number): AsyncGenerator<PageChange[]> {
  const home = isFirstSubmit(site, engine) ? homePage(site, version) : undefined;
  if (home) yield [home];
  // An editor may already have sent a page by hand, as it is in this version.
  const isUnsent = ({ pageId }: PageChange): boolean => !wasSubmitted(engine.id, pageId, version);
  for await (const batch of entryChanges(site.id, baselineOf(engine, version), version)) {
    const pages = batch.filter(({ reason }) => reason === null || !UNANNOUNCED_REASONS.includes(reason));
    yield pages.filter((page) => page.path !== home?.path && isUnderKeyFile(site, page) && isUnsent(page));
  }
}

/** Every page of the version, if an editor asked for the older pages or for everything again. */
export async function* backfillPages(site: Site, engine: Engine, version: number): AsyncGenerator<PageChange[]> {
  if (engine.backfill !== "wanted" && engine.backfill !== "again") return;
  const isUnsent = ({ pageId }: PageChange): boolean =>
    engine.backfill === "again" || !wasSubmitted(engine.id, pageId, version);
  for await (const batch of entryChanges(site.id, null, version)) {
    const pages = batch.filter((page) => isUnderKeyFile(site, page) && isUnsent(page));
    yield pages.map(({ pageId, path, spelling }) => ({ pageId, path, spelling, change: "asked" }));
  }
}
