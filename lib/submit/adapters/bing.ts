import * as z from "zod";
import type { Adapter, Session } from "./adapter";
import { type Answer, accepted, failWith, later, refused, refusedItem } from "./answers";
import { commonFailure, postJson, quote, type Reply, readBody } from "./recording-client";
import { readPastedKey, sitemapsAndOneFeed, under, untilTomorrow } from "./webmaster";

const MAX_URLS = 500;
const CODES = { badKey: [3, 6, 10], notAllowed: [13, 14], busy: [1, 2, 4, 5, 17], notFound: 11, alreadyExists: 12 };

const errorBody = z.object({ ErrorCode: z.number().optional(), Message: z.string().optional() }).catch({});
const done = z.object({ d: z.null() });
/** "/Date(1767323045000-0700)/". A negative number means never. */
const time = z
  .string()
  .transform((date) => Number(/\((-?\d+)/.exec(date)?.[1]))
  .pipe(z.number().positive())
  .nullable()
  .catch(null);
const sitesBody = z.object({ d: z.array(z.object({ Url: z.string(), IsVerified: z.boolean().catch(false) })) });
const quotaBody = z.object({ d: z.object({ DailyQuota: z.number(), MonthlyQuota: z.number() }) });
const feed = z.object({
  Url: z.string(),
  Status: z.string().catch(""),
  UrlCount: z.int().nullable().catch(null),
  Submitted: time,
  LastCrawled: time,
});

/** Bing answers 400 for everything, bad keys and throttling included, so its own code decides. */
function failure(reply: Reply): Answer {
  const { ErrorCode: code, Message: message } = errorBody.parse(reply.json);
  if (code === undefined) return commonFailure(reply, "Bing");
  // There is room left, so the next attempt asks how much and sends what fits.
  if (/quota remaining for today: [1-9]/i.test(message ?? "")) return later("Bing had room for fewer URLs than sent.");
  if (/quota/i.test(message ?? "")) return untilTomorrow("Bing");
  if (CODES.busy.includes(code)) return later(`Bing is busy, or is limiting requests.${quote(message)}`, reply.wait);
  if (CODES.badKey.includes(code)) {
    return refused(
      "Bing does not accept the API key.",
      "Ask an administrator to enter a working key under Settings, Search Engines.",
    );
  }
  if (CODES.notAllowed.includes(code)) {
    return refused(
      "This Bing account may not act for the site.",
      "Verify the site in that account in Bing Webmaster Tools, and check the site picked under Submit to Engines.",
    );
  }
  return refusedItem(`Bing refused this.${quote(message)}`, "Check the URL in the submission log, then press Submit.");
}

function address({ http, address, secret }: Session, method: string): string {
  return under(address, `/webmaster/api.svc/json/${method}?apikey=${encodeURIComponent(http.hide(secret))}`);
}

async function get<T>(session: Session, method: string, schema: z.ZodType<T>): Promise<T> {
  const site = method === "GetUserSites" ? "" : `&siteUrl=${encodeURIComponent(session.property)}`;
  const reply = await session.http.call({ url: address(session, method) + site });
  return reply.ok ? readBody(reply, schema, "Bing") : failWith(failure(reply));
}

/** False when Bing answers with `harmless`, the code which says that the work was already done. */
async function post(session: Session, method: string, fields: object, harmless: number): Promise<boolean> {
  const reply = await session.http.call(postJson(address(session, method), { siteUrl: session.property, ...fields }));
  if (errorBody.parse(reply.json).ErrorCode === harmless) return false;
  if (!reply.ok) failWith(failure(reply));
  readBody(reply, done, "Bing");
  return true;
}

export const bing: Adapter = {
  readSecret: (typed) => readPastedKey(typed, "API key"),
  files: {
    pick: sitemapsAndOneFeed,
    async send(session, { url: feedUrl }) {
      return (await post(session, "SubmitFeed", { feedUrl }, CODES.alreadyExists))
        ? accepted("Bing received the sitemap's URL. It decides when to read the file, and what to index.")
        : accepted("Bing already has this URL, and reads it on its own schedule.", "known");
    },
    async withdraw(session, feedUrl) {
      return (await post(session, "RemoveFeed", { feedUrl }, CODES.notFound))
        ? accepted("Bing took this file off its list.")
        : accepted("Bing no longer lists this file.", "known");
    },
  },
  pages: {
    async allowance(session) {
      const { DailyQuota, MonthlyQuota } = (await get(session, "GetUrlSubmissionQuota", quotaBody)).d;
      const room = Math.min(MAX_URLS, DailyQuota, MonthlyQuota);
      return room > 0 ? room : failWith(untilTomorrow("Bing"));
    },
    async send(session, urlList) {
      return (await post(session, "SubmitUrlBatch", { urlList }, CODES.alreadyExists))
        ? accepted("Bing received the list. It decides whether and when to visit the pages.")
        : accepted("Bing already has these URLs.", "known");
    },
  },
  async properties(session) {
    return (await get(session, "GetUserSites", sitesBody)).d.map(({ Url, IsVerified }) => ({
      id: Url,
      covers: Url,
      blocker: IsVerified ? undefined : "It is not verified yet. Verify it in Bing Webmaster Tools.",
    }));
  },
  async feedback(session) {
    return (await get(session, "GetFeeds", z.object({ d: z.array(feed) }))).d.map((said) => ({
      url: said.Url,
      status: said.Status,
      submittedAt: said.Submitted,
      downloadedAt: said.LastCrawled,
      urls: said.UrlCount,
      errors: null,
      warnings: null,
    }));
  },
};
