import { AppError, isAppError } from "../base/errors";
import type { MissingPage } from "../inspect/missing-page";
import { redisUrl } from "../inspect/queue/redis";
import { requireChromium } from "../inspect/render/browser";
import { parseRobots, type Robots } from "../robots/robots";
import { reloadSite, type Site } from "../sites/site";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import type { SiteAddress } from "../urls/address";
import { createScope } from "../urls/scope";
import { chooseCredentials, unsentCredentialsNote } from "./closed-site";
import type { Crawl } from "./crawls";
import type { CredentialLevel } from "./credentials";
import { type HomeStep, reachHome } from "./home";
import { addNote } from "./notes";
import { findMissingPage } from "./probe";
import { Readers } from "./readers";
import { fetchRobots, noteRobots, twinBehindRobots } from "./robots-file";
import { Visitor } from "./visitor";

export interface Start {
  /** As it is now stored, which after a redirect to a twin is at another address. */
  site: Site;
  robots: Robots;
  credentials: CredentialLevel;
  readers: Readers;
  home: HomeStep[];
  missingPage?: MissingPage;
}

/** The site as it would be at another address. Its tick and its secrets belong to the host and port that it has. */
function at(site: Site, { url, homePath }: Pick<SiteAddress, "url" | "homePath">): Site {
  const { general, crawl } = site.settings;
  const scope = createScope(url, { homePath, publicUrl: general.publicUrl, dropParameters: crawl.dropParameters });
  const trust = url === site.url ? {} : { allowPrivate: site.overrides.allowPrivate ?? false, access: null };
  return { ...site, url, homePath, scope, ...trust };
}

async function tryAddress(given: Site, crawl: Crawl, signal?: AbortSignal): Promise<Start | { twin: string }> {
  const credentials = await chooseCredentials(given, signal);
  const first = new Visitor(given, { credentials, robots: parseRobots(given.robotsTxt), hurried: true, signal });
  let visitor: Visitor | undefined;
  try {
    const site = { ...given, robotsTxt: await fetchRobots(first, crawl) };
    const robots = parseRobots(site.robotsTxt);
    visitor = new Visitor(site, { credentials, robots, hurried: true, signal });
    const readers = await Readers.open(site, credentials);
    const home = crawl.kind === "full" || crawl.progress.discover ? await reachHome(visitor, readers, robots) : [];
    if ("twin" in home) return home;
    if ("homePath" in home) return await tryAddress(at(given, { ...given, ...home }), crawl, signal);
    return { site, robots, credentials, readers, home, missingPage: await findMissingPage(visitor, readers, robots) };
  } catch (error) {
    // A private site's robots.txt can't be followed to its twin, which has to be tried as a site of its own.
    const twin = !visitor && isAppError(error, "private-address") ? await twinBehindRobots(first) : undefined;
    if (twin) return { twin };
    throw error;
  } finally {
    await Promise.all([first.close(), visitor?.close()]);
  }
}

function store(before: Site, { site, home }: Start): Site {
  const last = home.at(-1)?.inspection;
  const content = last?.kind === "answer" ? last.content : undefined;
  const advertised = content ? JSON.stringify({ feeds: content.feeds, wordpressApi: content.wordpressApi }) : null;
  const { id, url, homePath, robotsTxt } = site;
  // An editor may have moved the site since the crawl began.
  sql("UPDATE Site SET homePath = ?, robotsTxt = ?, advertised = coalesce(?, advertised) WHERE id = ? AND url = ?").run(
    homePath,
    robotsTxt,
    advertised,
    id,
    before.url,
  );
  if (url !== before.url) {
    sql("UPDATE Site SET url = ?, allowPrivate = 0, access = NULL WHERE id = ? AND url = ?").run(url, id, before.url);
  }
  return reloadSite(before);
}

/** Reads robots.txt and the home page. If either fails this throws, and nothing has changed. */
export async function startCrawl(
  stored: Site,
  crawl: Crawl,
  startAt?: SiteAddress,
  signal?: AbortSignal,
): Promise<Start> {
  if (stored.settings.crawl.render !== "off" && !redisUrl()) requireChromium();
  const first = startAt ? at(stored, startAt) : stored;
  const tried = [first.scope.origin];
  let outcome = await tryAddress(first, crawl, signal);
  while ("twin" in outcome) {
    const { twin } = outcome;
    const led = `${first.url} redirects to ${twin}`;
    if (tried.includes(twin)) {
      const remedy = "Ask whoever hosts the site to fix the redirects.";
      throw new AppError("home-redirect", { message: `${led}, and from there in a circle.`, remedy });
    }
    tried.push(twin);
    const moved = at(stored, { url: twin + first.scope.folder, homePath: first.homePath });
    outcome = await tryAddress(moved, crawl, signal).catch((error: unknown) => {
      if (!isAppError(error)) throw error;
      throw new AppError(error.problem.kind, { ...error.problem, message: `${led}. ${error.problem.message}` });
    });
  }
  const start = outcome;
  const site = await write(() => store(stored, start));
  if (site.url !== stored.url) {
    const remedy = stored.access ? "Its access settings belonged to the old address: enter them again." : "";
    addNote(crawl.notes, { kind: "moved", message: `The site is now at ${site.url}.`, remedy });
  }
  const unsent = unsentCredentialsNote(site, start.credentials);
  if (unsent) addNote(crawl.notes, unsent);
  noteRobots(site, start.robots, crawl.notes);
  return { ...start, site };
}
