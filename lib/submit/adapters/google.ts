import * as z from "zod";
import { DAY, MINUTE } from "../../base/clock";
import { LIMITS, MIB } from "../../base/limits";
import type { IndexStatus } from "../../store/coverage/urls";
import type { SitemapFeedback } from "../../store/submit/feedback";
import type { Adapter, Property, Session } from "./adapter";
import { type Answer, accepted, failWith, later, refused, refusedItem } from "./answers";
import { pace } from "./google-pace";
import { accessToken, readServiceAccount } from "./google-token";
import { commonFailure, postJson, quote, type RecordingClient, type Reply, readBody } from "./recording-client";
import { sitemapsAndOneFeed, under } from "./webmaster";

const INSPECT = "/v1/urlInspection/index:inspect";
const ANALYTICS = "/searchAnalytics/query";
/** Google allows 25,000, which with long URLs is more than should be held at once. */
const ROWS_A_REPLY = 10_000;
const ADD_ACCOUNT = "In Search Console, under Settings, Users and permissions, add the service account as a Full user.";

const text = z.string().optional().catch(undefined);
const count = z.coerce.number().int().nullable().catch(null);
const time = z.string().transform(Date.parse).pipe(z.number().positive()).nullable().catch(null);

const errorBody = z
  .object({ error: z.object({ message: text, status: text, errors: z.array(z.object({ reason: text })).optional() }) })
  .catch({ error: { message: undefined, status: undefined } });
const sitesBody = z.object({
  siteEntry: z.array(z.object({ siteUrl: z.string(), permissionLevel: text })).default([]),
});
const sitemap = z.object({
  path: z.string(),
  lastSubmitted: time,
  lastDownloaded: time,
  isPending: z.boolean().catch(false),
  errors: count,
  warnings: count,
  contents: z.array(z.object({ type: text, submitted: count })).catch([]),
});
const inspectionBody = z.object({
  inspectionResult: z
    .object({
      indexStatusResult: z
        .object({
          verdict: text,
          coverageState: text,
          robotsTxtState: text,
          indexingState: text,
          pageFetchState: text,
          lastCrawlTime: text,
          googleCanonical: text,
          userCanonical: text,
        })
        .optional(),
    })
    .optional(),
});

const whole = z.number().nonnegative().transform(Math.round).default(0);
const clicksBody = z.object({
  rows: z.array(z.object({ keys: z.tuple([z.string()]), clicks: whole, impressions: whole })).default([]),
});

function failure(reply: Reply): Answer {
  const { message = "", status, errors = [] } = errorBody.parse(reply.json).error;
  const says = (pattern: RegExp): boolean => pattern.test([status, ...errors.map((e) => e.reason), message].join(" "));
  if (reply.status === 429 || says(/RESOURCE_EXHAUSTED|(rate|daily)LimitExceeded|quotaExceeded/i)) {
    const daily = says(/per day|dailyLimitExceeded/i);
    const meaning = `A quota at Google is used up for ${daily ? "today" : "now"}.${quote(message)}`;
    return { ...later(meaning, daily ? DAY : (reply.wait ?? MINUTE)), overQuota: true };
  }
  if (reply.status === 400) {
    return refusedItem(
      `Google could not take this URL.${quote(message)}`,
      "It must lie inside the Search Console property. Put the files on the site's own host, or rely on robots.txt.",
    );
  }
  if (reply.status === 401) {
    return refused("Google did not accept the sign-in.", "Ask an administrator to enter a new key for the account.");
  }
  if (reply.status !== 403) return commonFailure(reply, "Google");
  if (says(/accessNotConfigured|has not been used in project/)) {
    return refused(
      "The Search Console API is not turned on in the service account's Google Cloud project.",
      "In Google Cloud, under APIs & Services, enable “Google Search Console API”. Then press Submit.",
    );
  }
  if (says(/insufficient authentication scopes/i)) {
    return refused("Google gave the account leave to read, but not to submit.", "Give it the full webmasters scope.");
  }
  if (says(/inspected URL is not part/)) {
    return refusedItem(
      "Google says that the page is not in this property.",
      "Pick the right property under Submit to Engines.",
    );
  }
  return refused("The service account has no permission for this property.", ADD_ACCOUNT);
}

async function attempt(
  session: Session,
  request: Parameters<RecordingClient["call"]>[0],
  renew = false,
): Promise<Reply> {
  // The sample site's stand-in has no account.
  const signIn = session.secret ? { authorization: `Bearer ${await accessToken(session, renew)}` } : undefined;
  const headers = { ...request.headers, ...signIn };
  // These two have quotas of their own.
  if (request.url !== INSPECT && !request.url.endsWith(ANALYTICS)) await pace(session);
  const reply = await session.http.call({ ...request, url: under(session.address, request.url), headers });
  return reply.status === 401 && !renew ? attempt(session, request, true) : reply;
}

async function call(session: Session, request: Parameters<RecordingClient["call"]>[0]): Promise<Reply> {
  const reply = await attempt(session, request);
  return reply.ok ? reply : failWith(failure(reply));
}

function sitemapsPath({ property }: Session, url?: string): string {
  return `/webmasters/v3/sites/${encodeURIComponent(property)}/sitemaps${url ? `/${encodeURIComponent(url)}` : ""}`;
}

function toProperty({ siteUrl, permissionLevel }: z.infer<typeof sitesBody>["siteEntry"][number]): Property {
  // The API writes siteOwner, and Google's generated clients SITE_OWNER.
  const maySubmit = /^site_?(owner|full_?user)$/i.test(permissionLevel ?? "");
  const blocker = maySubmit ? undefined : `The account may not submit for it. ${ADD_ACCOUNT}`;
  return { id: siteUrl, covers: siteUrl.replace(/^sc-domain:/, ""), blocker };
}

function toFeedback(said: z.infer<typeof sitemap>): SitemapFeedback {
  const { path: url, lastSubmitted: submittedAt, lastDownloaded: downloadedAt, errors, warnings, contents } = said;
  const urls = (contents.find(({ type }) => type === "web") ?? contents[0])?.submitted ?? null;
  const unread = said.isPending || downloadedAt === null;
  const status = errors ? "Has errors" : unread ? "Not read yet" : "Read";
  return { url, status, submittedAt, downloadedAt, urls, errors, warnings };
}

export const google: Adapter = {
  readSecret: readServiceAccount,
  files: {
    pick: sitemapsAndOneFeed,
    async send(session, { url }) {
      await call(session, { method: "PUT", url: sitemapsPath(session, url) });
      return accepted("Google received the sitemap's URL. It decides when to read the file, and what to index.");
    },
    async withdraw(session, url) {
      const reply = await attempt(session, { method: "DELETE", url: sitemapsPath(session, url) });
      if (reply.status === 404 || reply.status === 400) return accepted("Google no longer lists this file.", "known");
      return reply.ok ? accepted("Google took this file off its list.") : failWith(failure(reply));
    },
  },
  async properties(session) {
    return readBody(await call(session, { url: "/webmasters/v3/sites" }), sitesBody, "Google").siteEntry.map(
      toProperty,
    );
  },
  async feedback(session) {
    const body = z.object({ sitemap: z.array(sitemap).default([]) });
    return readBody(await call(session, { url: sitemapsPath(session) }), body, "Google").sitemap.map(toFeedback);
  },
};

export async function askIndexStatus(session: Session, inspectionUrl: string): Promise<IndexStatus> {
  const request = postJson(INSPECT, { inspectionUrl, siteUrl: session.property });
  return readBody(await call(session, request), inspectionBody, "Google").inspectionResult?.indexStatusResult ?? {};
}

/** Its first and last day, as in 2026-03-01. */
export interface Period {
  from: string;
  to: string;
}

export interface PageClicks {
  url: string;
  clicks: number;
  impressions: number;
}

/** Every URL of the property that was shown in the results, a reply at a time. Only an empty reply shows the end. */
export async function* askPageClicks(session: Session, { from, to }: Period): AsyncGenerator<PageClicks[]> {
  const path = `/webmasters/v3/sites/${encodeURIComponent(session.property)}${ANALYTICS}`;
  const query = { startDate: from, endDate: to, dimensions: ["page"], rowLimit: ROWS_A_REPLY };
  let previousFirst: string | undefined;
  for (let startRow = 0; startRow < LIMITS.urlsPerSite; ) {
    const reply = await call(session, { ...postJson(path, { ...query, startRow }), maxBytes: 32 * MIB });
    // No receipt is written, so the reply need not stay in memory.
    session.http.withholdAnswer("not kept");
    const rows = readBody(reply, clicksBody, "Google").rows.map(({ keys: [url], ...counts }) => ({ url, ...counts }));
    if (rows.length === 0) return;
    if (rows[0]?.url === previousFirst) failWith(later("Google sent the same rows twice."));
    yield rows;
    previousFirst = rows[0]?.url;
    startRow += rows.length;
  }
}
