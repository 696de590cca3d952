import { MINUTE } from "../base/clock";
import { AppError, isAppError, type NamedProblem } from "../base/errors";
import type { Judgement } from "../listing/verdict";
import { ROBOTS_TOKEN } from "../listing/verdict";
import { NOT_A_PAGE, typedAddress } from "../pages/input/typed-url";
import type { Robots } from "../robots/robots";
import type { Site } from "../sites/site";
import type { Step } from "../store/redirects/old-urls";
import { dropTracking, normalizePath } from "../urls/identity";
import { isOwnOrigin, originOf, pathOf } from "./hosts";
import { type BriefAnswer, Tracer } from "./tracer";

const LONGEST_WAIT = MINUTE;
const TOO_SLOW = { message: "The site was slow, or asked for a pause, for over a minute.", remedy: "Ask again later." };

/** Whether a crawler may fetch a URL, and the line that decides, if one does. */
export interface RobotsRuling {
  agent: string;
  allowed: boolean;
  line?: string;
}

/** What a site says of a URL at one moment. After a redirect, `answer` and `judgement` are those of its target. */
export interface LiveAnswer {
  at: number;
  steps: Step[];
  robots?: RobotsRuling;
  answer?: BriefAnswer;
  judgement?: Judgement;
  /** Why there is no answer. */
  problem?: Pick<NamedProblem, "message" | "remedy">;
}

/** For the engine whose rules the site goes by, unless only Mapwright is kept out. */
export function robotsRuling({ settings }: Site, robots: Robots, path: string): RobotsRuling {
  const engine = settings.listing.robotsAgent;
  const agent = [engine, ROBOTS_TOKEN].find((name) => robots.blockedBy(name, path) !== undefined) ?? engine;
  const rule = robots.decidedBy(agent, path);
  return { agent, allowed: rule?.allow ?? true, line: rule?.line };
}

/** The URL that typed text stands for, if it is on the site's host, in any folder. */
export function urlOnSite({ scope }: Site, text: string): string | undefined {
  const url = typedAddress(scope, text);
  return url && isOwnOrigin(scope, originOf(url)) ? dropTracking(url, scope.dropParameters) : undefined;
}

/** Asks the site for its robots.txt and for one URL, through its redirects. No page is stored or changed. */
export async function askSite(site: Site, text: string): Promise<LiveAnswer> {
  const url = urlOnSite(site, text);
  if (!url) throw new AppError("not-a-page", { message: NOT_A_PAGE["other-site"], remedy: "Give a URL of this site." });
  const signal = AbortSignal.timeout(LONGEST_WAIT);
  let tracer: Tracer | undefined;
  try {
    tracer = await Tracer.open(site, { urgent: true, signal });
    const { steps, end } = await tracer.trace(url);
    const live = { at: Date.now(), steps, robots: robotsRuling(site, tracer.robots, normalizePath(pathOf(url))) };
    if (end.kind === "answer") return { ...live, answer: end.answer, judgement: end.judgement };
    if (end.kind === "failure") return { ...live, problem: end.problem };
    if (end.kind === "not-asked") return { ...live, problem: { message: end.why, remedy: "" } };
    return {
      ...live,
      problem: { message: "It redirects without end.", remedy: "Ask whoever hosts the site to fix the redirects." },
    };
  } catch (error) {
    if (signal.aborted) return { at: Date.now(), steps: [], problem: TOO_SLOW };
    if (!isAppError(error)) throw error;
    return { at: Date.now(), steps: [], problem: error.problem };
  } finally {
    await tracer?.close();
  }
}
