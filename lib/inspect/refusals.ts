import { namedProblem } from "../base/errors";
import { KIB } from "../base/limits";
import type { HttpResponse } from "../http/client";
import { header, retryAfter } from "../http/headers";
import type { Failure } from "./types";

const CHALLENGE_TITLE =
  /<title>\s*(?:just a moment|attention required|checking your browser|one moment, please|ddos-guard|vercel security checkpoint|sucuri website firewall|pardon our interruption)/i;
// Firewalls add some of their scripts to ordinary pages too, so these count only together with a refusal.
const CHALLENGE_MARKUP =
  /_cf_chl_opt|cf-browser-verification|captcha-delivery\.com|_Incapsula_Resource|px-captcha|sgcaptcha|awswaf\.com|verify(?:ing)? (?:that )?you are (?:a )?human/i;
// What an ordinary page can have too, but not under a challenge's title.
const CHALLENGE_HINT =
  /challenge-platform|checking (?:your browser before|if the site connection)|enable javascript and cookies/i;

function isChallenge({ status, headers, body }: HttpResponse): boolean {
  const marks = [headers["cf-mitigated"], headers["x-vercel-mitigated"], headers["x-amzn-waf-action"]];
  if (marks.some((mark) => mark === "challenge" || mark === "captcha")) return true;
  const refused = [202, 403, 405, 429, 503].includes(status);
  if (!refused && (status !== 200 || body.length > 16 * KIB)) return false;
  const start = body.toString("latin1", 0, 64 * KIB);
  if (refused) return CHALLENGE_TITLE.test(start) || CHALLENGE_MARKUP.test(start);
  return CHALLENGE_TITLE.test(start) && (CHALLENGE_MARKUP.test(start) || CHALLENGE_HINT.test(start));
}

/** An answer that says nothing of the page: a bot challenge, or a server in trouble. */
export function refusalIn(response: HttpResponse, userAgent: string): Failure | undefined {
  const { status, headers } = response;
  if (isChallenge(response)) {
    const firewall = /cloudflare/i.test(header(headers, "server") ?? "") ? "Cloudflare" : "the site's firewall";
    const message = `The site answered with a bot challenge (HTTP ${status}) instead of the page.`;
    const remedy = `Ask whoever hosts it to allow the user agent “${userAgent}” in ${firewall}.`;
    return { kind: "failure", status, problem: namedProblem("challenge", { message, remedy }) };
  }
  if (status < 500 && status !== 429 && status !== 408) return undefined;
  const [message, remedy] =
    status === 429
      ? ["The site answered HTTP 429: too many requests.", "Lower the crawl speed in the site's settings."]
      : [`The site answered HTTP ${status}, a server error.`, "Try again later, or tell whoever hosts the site."];
  const problem = namedProblem("server-error", { message, remedy });
  return { kind: "failure", status, problem, retryAfter: retryAfter(headers) };
}
