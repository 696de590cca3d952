import { AppError } from "../base/errors";
import { isLocalUrl } from "../http/addresses";
import { isPausedAfterRestore } from "../settings/restore-pause";
import type { Site } from "../sites/site";
import type { StatusKey } from "../store/statuses";
import type { Session } from "../submit/adapters/adapter";
import { type Target, withSession } from "../submit/adapters/session";
import { enabledEngines } from "../submit/engines/lookup";
import { keepPrivate } from "../submit/engines/privacy";
import { publicRoot } from "../urls/scope";

/** Where the sample site serves its imitation of Search Console. */
export const SAMPLE_SEARCH_CONSOLE = "/stand-ins/search-console";

export interface SearchConsole extends Target {
  /** The engine's. The sample's stand-in is not among the site's engines, since nothing is submitted to it. */
  id?: number;
}

export function searchConsoleOf({ id, sample, scope, url }: Site): SearchConsole | undefined {
  const engine = enabledEngines(id).find(({ kind }) => kind === "google");
  if (engine || !sample || !isLocalUrl(url)) return engine;
  const address = scope.origin + SAMPLE_SEARCH_CONSOLE;
  return {
    kind: "google",
    standIn: true,
    address,
    allowPrivate: true,
    secretAddress: null,
    credentialId: null,
    property: url,
  };
}

export function coverageStatusKey(site: Site, subject: "inspection" | "clicks"): StatusKey {
  return { siteId: site.id, subject, item: searchConsoleOf(site)?.id };
}

/** The one way from this folder to Google. It refuses a private site, and everything while a restore is paused. */
export async function withSearchConsole<T>(
  site: Site,
  signal: AbortSignal | undefined,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const engine = searchConsoleOf(site);
  if (!engine) throw new AppError("no-search-console");
  if (isPausedAfterRestore()) throw new AppError("paused-after-restore");
  await keepPrivate(engine, publicRoot(site.scope));
  return withSession(engine, { site, signal }, work);
}
