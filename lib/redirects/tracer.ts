import { LRUCache } from "lru-cache";
import { isAppError, type NamedProblem } from "../base/errors";
import { LIMITS } from "../base/limits";
import type { CredentialLevel } from "../crawl/client/credentials";
import { ReadProfiles, renderedPaths } from "../crawl/client/read-profiles";
import { SiteClient } from "../crawl/client/site-client";
import { chooseCredentials } from "../crawl/start/closed-site";
import { findMissingPage } from "../crawl/start/probe";
import { downloadRobots } from "../crawl/start/robots-file";
import type { Answer, PageContent } from "../inspect/types";
import { type Judgement, judge, NO_RESPONSE, type Policy, ROBOTS_TOKEN } from "../listing/verdict";
import { listingPolicy } from "../pages/rules/in-force";
import { parseRobots, type Robots } from "../robots/robots";
import type { Site } from "../sites/site";
import { readChoice } from "../store/pages/choices";
import { pageToJudge } from "../store/pages/verdicts";
import type { Step } from "../store/redirects/old-urls";
import { acts } from "../urls/actions";
import { escapePath, normalizePath } from "../urls/identity";
import { createScope, locate, originAliases } from "../urls/scope";
import { isOwnOrigin, originOf, pathOf, urlToAsk } from "./hosts";

type Directives = Pick<
  PageContent,
  "title" | "noindex" | "nofollow" | "unavailableAfter" | "canonical" | "softNotFound"
>;
export type BriefAnswer = Pick<Answer, "status" | "contentType" | "redirectTo" | "ownFile"> & { content?: Directives };

type Reply =
  /** `path` and `judgement` are there for a URL in the site's scope. */
  | { kind: "answer"; answer: BriefAnswer; path?: string; judgement?: Judgement }
  | { kind: "failure"; problem: NamedProblem; status?: number }
  | { kind: "not-asked"; why: string; isUnlistable: boolean };

export interface Trace {
  /** The URL asked for, then each that it redirects to. */
  steps: Step[];
  end: Reply | { kind: "loop" };
}

interface TracerOptions {
  /** Asked too, without the site's credentials or its right to a private address. */
  formerOrigins?: readonly string[];
  /** Somebody is waiting: go ahead of a crawl, and wait out no pause that the site asks for. */
  urgent?: boolean;
  signal?: AbortSignal;
}

interface Host {
  client: SiteClient;
  robots: Robots;
}

const REMEMBERED_TARGETS = 1000;

function briefly({ status, contentType, redirectTo, ownFile, content }: Answer): BriefAnswer {
  if (!content) return { status, contentType, redirectTo, ownFile };
  const { title, noindex, nofollow, unavailableAfter, canonical, softNotFound } = content;
  return {
    status,
    contentType,
    redirectTo,
    content: { title, noindex, nofollow, unavailableAfter, canonical, softNotFound },
  };
}

/** Follows URLs through their redirects, at the pace that the site's crawls share. Close it when done. */
export class Tracer {
  private readonly hosts = new Map<string, Promise<Host>>();
  private readonly clients: SiteClient[] = [];
  private readonly formerOrigins: Set<string>;
  /** Thousands of old URLs may redirect to one page. */
  private readonly targets = new LRUCache<string, Promise<Reply>>({ max: REMEMBERED_TARGETS });
  private readonly isRendered: (path: string) => boolean;
  private policy: Policy;

  private constructor(
    private readonly site: Site,
    private readonly credentials: CredentialLevel,
    private readonly options: TracerOptions,
  ) {
    this.formerOrigins = new Set(options.formerOrigins?.flatMap(originAliases));
    this.isRendered = renderedPaths(site);
    this.policy = listingPolicy(site);
  }

  /** Throws if the site's robots.txt fails, since nothing may be asked for then. */
  static async open(site: Site, options: TracerOptions = {}): Promise<Tracer> {
    const tracer = new Tracer(site, await chooseCredentials(site, options.signal), options);
    await tracer.host(site.scope.origin).catch(async (error: unknown) => {
      await tracer.close();
      throw error;
    });
    return tracer;
  }

  /** The site's robots.txt, as it was just read. */
  get robots(): Robots {
    return this.policy.robots;
  }

  async trace(start: string): Promise<Trace> {
    const steps: Step[] = [];
    for (let url = start; ; ) {
      const end = await (steps.length === 0 ? this.ask(url) : this.askTarget(url));
      steps.push({
        url,
        status: end.kind === "answer" ? end.answer.status : end.kind === "failure" ? end.status : undefined,
      });
      const next = end.kind === "answer" ? end.answer.redirectTo : undefined;
      if (next === undefined) return { steps, end };
      if (steps.length > LIMITS.redirects || steps.some((step) => step.url === next))
        return { steps, end: { kind: "loop" } };
      url = next;
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.clients.map((client) => client.close()));
  }

  private askTarget(url: string): Promise<Reply> {
    const known = this.targets.get(url);
    if (known) return known;
    const asked = this.ask(url).then((reply) => {
      if (reply.kind === "failure") this.targets.delete(url);
      return reply;
    });
    this.targets.set(url, asked);
    return asked;
  }

  private async ask(given: string): Promise<Reply> {
    const { scope } = this.site;
    const url = urlToAsk(scope, given);
    const [origin, spelling] = [originOf(url), escapePath(pathOf(url))];
    const path = normalizePath(spelling);
    const page = locate(scope, url);
    const notAsked = (why: string, isUnlistable = true): Reply => ({ kind: "not-asked", why, isUnlistable });
    if (!isOwnOrigin(scope, origin) && !this.formerOrigins.has(origin)) return notAsked("It leads to another site.");
    if (acts(path, this.credentials !== "none"))
      return notAsked("It was not asked for, since that could change something on the site.");
    if (page && this.policy.rules(page.path).skip) return notAsked("A rule says not to fetch it.");
    let host: Host;
    try {
      host = await this.host(origin);
    } catch (error) {
      if (!isAppError(error) || this.options.signal?.aborted) throw error;
      return { kind: "failure", problem: error.problem };
    }
    const line = host.robots.blockedBy(ROBOTS_TOKEN, path);
    if (line !== undefined) return notAsked(`The robots.txt of ${origin} blocks it: ${line}`, origin === scope.origin);
    const task = { path, spelling, keepText: false, render: origin === scope.origin && this.isRendered(path) };
    const inspection = await host.client.inspect(task, this.options.urgent ? 0 : undefined);
    if (inspection.kind === "unchanged") throw new Error("A request without validators cannot be answered with 304.");
    if (inspection.kind === "failure") return inspection;
    const answer = briefly(inspection);
    return { kind: "answer", answer, path: page?.path, judgement: page && this.judge(page.path, answer) };
  }

  /** What a crawl would make of this answer. What depends on other pages is as the last crawl left it. */
  private judge(path: string, { status, contentType, redirectTo, ownFile, content }: BriefAnswer): Judgement {
    const stored = pageToJudge(this.site.id, path);
    const { listing, approved } = readChoice(this.site.id, path);
    const live = { ...content, status, contentType, redirectTo: redirectTo ?? null, ownFile: ownFile ?? false };
    const chosen = { choice: listing, approved, needsReview: stored?.needsReview ?? false, cleanup: stored?.cleanup };
    return judge({ ...NO_RESPONSE, ...live, ...chosen, path }, this.policy, {
      canonicalIgnored: stored?.canonical === content?.canonical && Boolean(stored?.canonicalIgnored),
      duplicateOf: stored?.verdict === "duplicate" ? (stored.evidence ?? undefined) : undefined,
    });
  }

  private host(origin: string): Promise<Host> {
    const host =
      this.hosts.get(origin) ?? (origin === this.site.scope.origin ? this.openSite() : this.openOther(origin));
    this.hosts.set(origin, host);
    return host;
  }

  private client(
    site: Site,
    options: Pick<ConstructorParameters<typeof SiteClient>[1], "robots" | "missingPage">,
  ): SiteClient {
    const { urgent, signal } = this.options;
    const client = new SiteClient(site, { ...options, credentials: this.credentials, priority: urgent, signal });
    this.clients.push(client);
    return client;
  }

  private async openSite(): Promise<Host> {
    const answer = await downloadRobots(this.client(this.site, { robots: this.robots }), []);
    const site = "text" in answer ? { ...this.site, robotsTxt: answer.text } : this.site;
    this.policy = listingPolicy(site);
    const { robots } = this;
    const profiles = await ReadProfiles.open(site, this.credentials);
    const missingPage = await findMissingPage(this.client(site, { robots }), profiles, robots);
    return { robots, client: this.client(site, { robots, missingPage }) };
  }

  /** A client's pace and trust go by the site's `url`. So a host alias shares the site's pace, and is not trusted. */
  private async openOther(origin: string): Promise<Host> {
    const isAlias = isOwnOrigin(this.site.scope, origin);
    const untrusted = isAlias ? {} : { url: `${origin}/`, access: null, allowPrivate: false };
    const site = { ...this.site, ...untrusted, scope: createScope(`${origin}/`) };
    const answer = await downloadRobots(this.client(site, { robots: isAlias ? this.robots : undefined }), []);
    const robots = parseRobots("text" in answer ? answer.text : "");
    return { robots, client: this.client(site, { robots: isAlias ? this.robots : robots }) };
  }
}
