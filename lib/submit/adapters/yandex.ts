import * as z from "zod";
import { plural } from "../../base/words";
import type { Adapter, Session } from "./adapter";
import { type Answer, accepted, failWith, refused, refusedItem } from "./answers";
import { commonFailure, postJson, quote, type Reply, readBody } from "./recording-client";
import { readPastedKey, sitemapsAndOneFeed, under, untilTomorrow } from "./webmaster";

const PAGE_SIZE = 100;
const MAX_PAGES = 20;
const OWN_SCHEDULE = "It will read the file again on its own schedule.";

const text = z.string().optional().catch(undefined);
const errorBody = z
  .object({ error_code: text, error_message: text, available_user_id: text, sitemap_id: text })
  .partial()
  .catch({});
const host = z.object({ host_id: z.string(), ascii_host_url: z.string(), verified: z.boolean().catch(false) });
const sitemapsBody = z.object({ sitemaps: z.array(z.object({ sitemap_id: z.string(), sitemap_url: z.string() })) });
const limit = z.object({ monthly_limit_requests: z.number(), requests_count: z.number() });
const limitBody = z.union([z.object({ host_sitemaps_recrawl_limit_info: limit }), limit]);

/** The account's id, for as long as one run of calls lasts. */
const userIds = new WeakMap<Session, string>();

function failure(reply: Reply): Answer {
  const { error_code: code, error_message: message } = errorBody.parse(reply.json);
  if (code === "QUOTA_EXCEEDED") return untilTomorrow("Yandex");
  if (reply.status === 401 || code === "INVALID_OAUTH_TOKEN" || code === "ACCESS_FORBIDDEN") {
    return refused(
      "Yandex does not accept the token: it has expired, or lacks a permission.",
      "Ask an administrator to enter a new token with webmaster:hostinfo and webmaster:verify.",
    );
  }
  if (code === "HOST_NOT_VERIFIED" || code === "HOST_NOT_FOUND") {
    return refused("This Yandex account has not verified the site.", "Add and verify the site in Yandex Webmaster.");
  }
  if (reply.status !== 400) return commonFailure(reply, "Yandex");
  return refusedItem(
    `Yandex could not take this address.${quote(message)}`,
    "It must be on the host that is picked under Engines. Put the files on the site's own host, or rely on robots.txt.",
  );
}

function request({ http, address, secret }: Session, path: string, body?: object): Promise<Reply> {
  const headers = { authorization: `OAuth ${http.hide(secret)}` };
  const url = under(address, path);
  return http.call(body ? postJson(url, body, headers) : { url, headers });
}

function read<T>(reply: Reply, schema: z.ZodType<T>): T {
  return reply.ok ? readBody(reply, schema, "Yandex") : failWith(failure(reply));
}

async function asUser(session: Session, path: string, body?: object, version = "v4"): Promise<Reply> {
  const id =
    userIds.get(session) ?? read(await request(session, "/v4/user"), z.object({ user_id: z.string() })).user_id;
  const ask = (user: string): Promise<Reply> => {
    userIds.set(session, user);
    return request(session, `/${version}/user/${encodeURIComponent(user)}${path}`, body);
  };
  const reply = await ask(id);
  const { error_code: code, available_user_id: available } = errorBody.parse(reply.json);
  return code === "INVALID_USER_ID" && available ? ask(available) : reply;
}

/** Yandex's ids hold colons, which it writes unescaped. */
function segment(id: string): string {
  return encodeURIComponent(id).replaceAll("%3A", ":");
}

function asHost(session: Session, path: string, body?: object, version?: string): Promise<Reply> {
  return asUser(session, `/hosts/${segment(session.property)}${path}`, body, version);
}

/** The id of a sitemap that Yandex has read. */
async function findSitemapId(session: Session, url: string): Promise<string | undefined> {
  let from = "";
  for (let page = 0; page < MAX_PAGES; page++) {
    const { sitemaps } = read(await asHost(session, `/sitemaps?limit=${PAGE_SIZE}${from}`), sitemapsBody);
    const found = sitemaps.find(({ sitemap_url }) => sitemap_url === url);
    if (found || sitemaps.length < PAGE_SIZE) return found?.sitemap_id;
    from = `&from=${segment(sitemaps.at(-1)?.sitemap_id ?? "")}`;
  }
  return undefined;
}

async function askToReread(session: Session, url: string, addedAs?: string): Promise<Answer> {
  const known = (why: string): Answer => accepted(`Yandex already has this sitemap, ${why}. ${OWN_SCHEDULE}`, "known");
  const declined = (reply: Reply): Answer => {
    const answer = failure(reply);
    const passing = answer.result === "retry" && errorBody.parse(reply.json).error_code !== "QUOTA_EXCEEDED";
    return passing ? failWith(answer) : known("and declined to read it again now");
  };
  const quota = await asHost(session, "/sitemaps/recrawl", undefined, "v4.1");
  if (!quota.ok) return declined(quota);
  const said = read(quota, limitBody);
  const { monthly_limit_requests: allowed, requests_count: used } =
    "requests_count" in said ? said : said.host_sitemaps_recrawl_limit_info;
  if (used >= allowed) return known(`and this month's ${plural(allowed, "re-read")} are used up`);
  const id = (await findSitemapId(session, url)) ?? addedAs;
  if (id === undefined) return known("but has yet to read it for the first time");
  const reply = await asHost(session, `/sitemaps/${segment(id)}/recrawl`, {}, "v4.1");
  if (!reply.ok) return declined(reply);
  return accepted(`Yandex received the request to read this sitemap again (${used + 1} of ${allowed} this month).`);
}

export const yandex: Adapter = {
  readSecret: (typed) => readPastedKey(typed, "token"),
  files: {
    pick: sitemapsAndOneFeed,
    async send(session, { url, role }) {
      const reply = await asHost(session, "/user-added-sitemaps", { url });
      if (reply.status !== 409) {
        read(reply, z.object({ sitemap_id: z.string() }));
        return accepted("Yandex added the address. It decides when to read the file, and what to index.");
      }
      // The month's few re-reads are kept for the sitemaps.
      if (role === "feed") return accepted(`Yandex already has this feed. ${OWN_SCHEDULE}`, "known");
      return askToReread(session, url, errorBody.parse(reply.json).sitemap_id);
    },
  },
  pages: {
    async allowance(session) {
      const quota = read(await asHost(session, "/recrawl/quota"), z.object({ quota_remainder: z.number() }));
      return quota.quota_remainder > 0 ? 1 : failWith(untilTomorrow("Yandex"));
    },
    async send(session, [url]) {
      const reply = await asHost(session, "/recrawl/queue", { url });
      if (reply.status === 409) return accepted("This page is already in Yandex's queue.", "known");
      read(reply, z.object({ task_id: z.string() }));
      return accepted("Yandex put the page in its queue. It decides whether to index it.");
    },
  },
  async properties(session) {
    return read(await asUser(session, "/hosts"), z.object({ hosts: z.array(host).default([]) })).hosts.map((said) => ({
      id: said.host_id,
      covers: said.ascii_host_url,
      blocker: said.verified ? undefined : "It is not verified yet. Verify it in Yandex Webmaster.",
    }));
  },
};
