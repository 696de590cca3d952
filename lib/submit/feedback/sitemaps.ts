import { DAY } from "../../base/clock";
import { type Problem, problemOf } from "../../base/errors";
import type { Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { publicRoot, twinOrigins } from "../../urls/scope";
import type { SitemapFeedback } from "../adapters/adapter";
import { ADAPTERS } from "../adapters/registry";
import { withSession } from "../adapters/session";
import { ENGINE_KINDS } from "../engines/kinds";
import { type Engine, enabledEngines, findEngine, patchEngine } from "../engines/lookup";
import { keepPrivate } from "../engines/privacy";

interface EngineFeedback {
  engineId: number;
  name: string;
  at: number | null;
  problem: Problem | null;
  sitemaps: SitemapFeedback[];
}

function enginesWithFeedback(siteId: number): Engine[] {
  return enabledEngines(siteId).filter(({ kind }) => ADAPTERS[kind].feedback);
}

/** A property can hold other sites too, whose sitemaps this site's users have no business seeing. */
function concernsSite(site: Site, engine: Engine, url: string): boolean {
  const { origin, folder } = site.scope.published;
  if (twinOrigins(origin).some((twin) => url.startsWith(twin + folder))) return true;
  return sql("SELECT 1 FROM AcceptedFile WHERE engineId = ? AND url = ?").get(engine.id, url) !== undefined;
}

async function askEngine(site: Site, engine: Engine, signal?: AbortSignal): Promise<SitemapFeedback[]> {
  await keepPrivate(engine, publicRoot(site.scope));
  const said = await withSession(engine, { site, signal }, async (session) =>
    ADAPTERS[engine.kind].feedback?.(session),
  );
  return (said ?? []).filter(({ url }) => concernsSite(site, engine, url));
}

async function refreshEngine(site: Site, engine: Engine, signal?: AbortSignal): Promise<void> {
  try {
    const sitemaps = await askEngine(site, engine, signal);
    await write(() => {
      if (!findEngine(site.id, engine.id)) return;
      sql("DELETE FROM Feedback WHERE engineId = ?").run(engine.id);
      const insert = sql(
        `INSERT OR REPLACE INTO Feedback (engineId, url, status, submittedAt, downloadedAt, urls, errors, warnings)
         VALUES (@engineId, @url, @status, @submittedAt, @downloadedAt, @urls, @errors, @warnings)`,
      );
      for (const sitemap of sitemaps) insert.run({ ...sitemap, engineId: engine.id });
      patchEngine(engine.id, { feedbackAt: Date.now(), feedbackProblem: null });
    });
  } catch (error) {
    signal?.throwIfAborted();
    const { message, remedy } = problemOf(error);
    const feedbackProblem = JSON.stringify({ message, remedy });
    await write(() => patchEngine(engine.id, { feedbackAt: Date.now(), feedbackProblem }));
  }
}

/** Asks Search Console and Bing what they made of the sitemaps. A failure keeps the last answer, and is stored. */
export async function refreshFeedback(site: Site, signal?: AbortSignal): Promise<void> {
  await Promise.all(enginesWithFeedback(site.id).map((engine) => refreshEngine(site, engine, signal)));
}

export async function siteFeedback(siteId: number): Promise<EngineFeedback[]> {
  const sitemaps = sql<SitemapFeedback>(
    "SELECT url, status, submittedAt, downloadedAt, urls, errors, warnings FROM Feedback WHERE engineId = ? ORDER BY url",
  );
  return enginesWithFeedback(siteId).map(({ id, name, feedbackAt, feedbackProblem }) => ({
    engineId: id,
    name,
    at: feedbackAt,
    problem: feedbackProblem ? (JSON.parse(feedbackProblem) as Problem) : null,
    sitemaps: sitemaps.all(id),
  }));
}

/** Sites with an engine that has accepted something, and has not been asked for a day. */
export async function sitesDueForFeedback(): Promise<number[]> {
  const kinds = JSON.stringify(ENGINE_KINDS.filter((kind) => ADAPTERS[kind].feedback));
  return sql<number>(
    `SELECT DISTINCT siteId FROM Engine e JOIN Site s ON s.id = e.siteId
     WHERE e.enabled AND NOT s.paused AND e.kind IN (SELECT value FROM json_each(?))
       AND e.acceptedAt IS NOT NULL AND coalesce(e.feedbackAt, 0) < ?`,
  )
    .pluck()
    .all(kinds, Date.now() - DAY);
}
