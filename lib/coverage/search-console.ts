import { AppError } from "../base/errors";
import { isPausedAfterRestore } from "../settings/restore-pause";
import type { Site } from "../sites/site";
import type { Session } from "../submit/adapters/adapter";
import { withSession } from "../submit/adapters/session";
import { type Engine, enabledEngines } from "../submit/engines/lookup";
import { keepPrivate } from "../submit/engines/privacy";
import { publicRoot } from "../urls/scope";

export function searchConsoleOf(siteId: number): Engine | undefined {
  return enabledEngines(siteId).find(({ kind }) => kind === "google");
}

/** The one way from this folder to Google. It refuses a private site, and everything while a restore is paused. */
export async function withSearchConsole<T>(
  site: Site,
  signal: AbortSignal | undefined,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const engine = searchConsoleOf(site.id);
  if (!engine) throw new AppError("no-search-console");
  if (isPausedAfterRestore()) throw new AppError("paused-after-restore");
  await keepPrivate(engine, publicRoot(site.scope));
  return withSession(engine, { site, signal }, work);
}
