import { AppError, isAppError } from "../../base/errors";
import type { MissingPage } from "../../inspect/missing-page";
import { redisUrl } from "../../inspect/queue/redis";
import { requireChromium } from "../../inspect/render/browser";
import { parseRobots, type Robots } from "../../robots/robots";
import { reloadSite, type Site } from "../../sites/site";
import { saveStartFacts } from "../../store/crawl/site";
import type { Crawl } from "../../store/crawl/types";
import { write } from "../../store/transaction";
import type { SiteAddress } from "../../urls/address";
import { createScope } from "../../urls/scope";
import type { CredentialLevel } from "../client/credentials";
import { ReadProfiles } from "../client/read-profiles";
import type { SessionParameters } from "../client/session-parameters";
import { SiteClient } from "../client/site-client";
import { addNote } from "../notes";
import { chooseCredentials, unsentCredentialsNote } from "./closed-site";
import { type HomeStep, reachHome } from "./home";
import { findMissingPage } from "./probe";
import { aliasBehindRobots, fetchRobots, noteRobots } from "./robots-file";

export interface Start {
  /** As it is now stored, which after a redirect to a host alias is at another address. */
  site: Site;
  robots: Robots;
  credentials: CredentialLevel;
  profiles: ReadProfiles;
  home: HomeStep[];
  missingPage?: MissingPage;
  sessions: SessionParameters;
}

/** The site as it would be at another address. Its credentials and its permission for private addresses stay behind. */
function at(site: Site, { url, homePath }: Pick<SiteAddress, "url" | "homePath">): Site {
  const { general, crawl } = site.settings;
  const scope = createScope(url, { homePath, publicUrl: general.publicUrl, dropParameters: crawl.dropParameters });
  const trust = url === site.url ? {} : { allowPrivate: site.overrides.allowPrivate ?? false, access: null };
  return { ...site, url, homePath, scope, ...trust };
}

async function tryAddress(given: Site, crawl: Crawl, signal?: AbortSignal): Promise<Start | { alias: string }> {
  const credentials = await chooseCredentials(given, signal);
  const first = new SiteClient(given, { credentials, robots: parseRobots(given.robotsTxt), priority: true, signal });
  let client: SiteClient | undefined;
  try {
    const site = { ...given, robotsTxt: await fetchRobots(first, crawl) };
    const robots = parseRobots(site.robotsTxt);
    client = new SiteClient(site, { credentials, robots, priority: true, signal });
    const profiles = await ReadProfiles.open(site, credentials);
    const home = crawl.kind === "full" || crawl.progress.discover ? await reachHome(client, profiles, robots) : [];
    if ("alias" in home) return home;
    if ("homePath" in home) return await tryAddress(at(given, { ...given, ...home }), crawl, signal);
    const missingPage = await findMissingPage(client, profiles, robots);
    return { site, robots, credentials, profiles, home, missingPage, sessions: client.sessions };
  } catch (error) {
    // A private site's robots.txt can't be followed to its alias, which has to be tried as a site of its own.
    const alias = !client && isAppError(error, "private-address") ? await aliasBehindRobots(first) : undefined;
    if (alias) return { alias };
    throw error;
  } finally {
    await Promise.all([first.close(), client?.close()]);
  }
}

function store(before: Site, { site, home }: Start): Site {
  const last = home.at(-1)?.inspection;
  const content = last?.kind === "answer" ? last.content : undefined;
  const advertised = content
    ? JSON.stringify({
        feeds: content.feeds,
        wordpressApi: content.wordpressApi,
        siteName: content.siteName,
        blocksStylesheet: content.blocksStylesheet,
      })
    : null;
  saveStartFacts(before.url, { ...site, advertised });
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
  while ("alias" in outcome) {
    const { alias } = outcome;
    const led = `${first.url} redirects to ${alias}`;
    if (tried.includes(alias)) {
      const remedy = "Ask whoever hosts the site to fix the redirects.";
      throw new AppError("home-redirect", { message: `${led}, and from there in a circle.`, remedy });
    }
    tried.push(alias);
    const moved = at(stored, { url: alias + first.scope.folder, homePath: first.homePath });
    outcome = await tryAddress(moved, crawl, signal).catch((error: unknown) => {
      if (!isAppError(error)) throw error;
      const { kind, message } = error.problem;
      // The tick for a private address belongs to the old one, so ticking it again would not help.
      const remedy =
        kind === "private-address" ? `An administrator can change the site's URL to ${alias}.` : error.problem.remedy;
      throw new AppError(kind, { ...error.problem, message: `${led}. ${message}`, remedy });
    });
  }
  const start = outcome;
  const site = await write(() => store(stored, start));
  if (site.url !== stored.url) {
    const remedy = stored.access ? "Its access settings belonged to the old URL: enter them again." : "";
    addNote(crawl.notes, { kind: "moved", message: `The site is now at ${site.url}.`, remedy });
  }
  const unsent = unsentCredentialsNote(site, start.credentials);
  if (unsent) addNote(crawl.notes, unsent);
  noteRobots(site, start.robots, crawl.notes);
  return { ...start, site };
}
