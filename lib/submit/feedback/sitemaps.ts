import { DAY } from "../../base/clock";
import { problemOf } from "../../base/errors";
import type { Site } from "../../sites/site";
import { acceptedFiles } from "../../store/submit/accepted-files";
import {
  feedbackOf,
  replaceFeedback,
  type SitemapFeedback,
  type StoredFeedback,
  saveFeedbackProblem,
  siteIdsWithFeedbackBefore,
} from "../../store/submit/feedback";
import { originAliases, publicRoot } from "../../urls/scope";
import { ADAPTERS } from "../adapters/registry";
import { withSession } from "../adapters/session";
import { ENGINE_KINDS } from "../engines/kinds";
import { type Engine, enabledEngines } from "../engines/lookup";
import { keepPrivate } from "../engines/privacy";

interface EngineFeedback extends StoredFeedback {
  engineId: number;
  name: string;
}

function enginesWithFeedback(siteId: number): Engine[] {
  return enabledEngines(siteId).filter(({ kind }) => ADAPTERS[kind].feedback);
}

/** A property can hold other sites too, whose sitemaps this site's users have no business seeing. */
function concernsSite(site: Site, engine: Engine, url: string): boolean {
  const { origin, folder } = site.scope.published;
  if (originAliases(origin).some((alias) => url.startsWith(alias + folder))) return true;
  return acceptedFiles(engine.id).some((file) => file.url === url);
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
    await replaceFeedback(engine.id, await askEngine(site, engine, signal));
  } catch (error) {
    signal?.throwIfAborted();
    await saveFeedbackProblem(engine.id, problemOf(error));
  }
}

/** Asks Search Console and Bing what they made of the sitemaps. A failure keeps the last answer, and is stored. */
export async function refreshFeedback(site: Site, signal?: AbortSignal): Promise<void> {
  await Promise.all(enginesWithFeedback(site.id).map((engine) => refreshEngine(site, engine, signal)));
}

export function siteFeedback(siteId: number): Promise<EngineFeedback[]> {
  const engines = enginesWithFeedback(siteId);
  return Promise.all(engines.map(async ({ id, name }) => ({ engineId: id, name, ...(await feedbackOf(id)) })));
}

/** Sites with an engine that has accepted something, and has not been asked for a day. */
export function sitesDueForFeedback(): Promise<number[]> {
  const kinds = ENGINE_KINDS.filter((kind) => ADAPTERS[kind].feedback);
  return siteIdsWithFeedbackBefore(kinds, Date.now() - DAY);
}
