import * as z from "zod";
import { plural } from "../../base/words";
import type { Adapter, Session } from "./adapter";
import { type Answer, accepted, failWith, refused, refusedItem } from "./answers";
import { commonFailure, postJson, quote, type Reply, readBody } from "./recording-client";
import { everySitemap, readPastedKey, under, untilTomorrow } from "./webmaster";

const PAGE_SIZE = 100;
const MAX_PAGES = 100;
const OWN_SCHEDULE = "It will read the file again on its own schedule.";

const text = z.string().optional().catch(undefined);
// Version 4.1 has been seen to write `code` and `message` instead.
const errorBody = z
  .object({ error_code: text, error_message: text, code: text, message: text, available_user_id: text })
  .partial()
  .catch({})
  .transform((said) => ({
    code: said.error_code ?? said.code,
    message: said.error_message ?? said.message,
    userId: said.available_user_id,
  }));
const host = z.object({ host_id: z.string(), ascii_host_url: z.string(), verified: z.boolean().catch(false) });
const sitemap = z.object({ sitemap_id: z.string(), sitemap_url: z.string(), children_count: z.number().catch(0) });
const sitemapsBody = z.object({ sitemaps: z.array(sitemap) });
const limit = z.object({ monthly_limit_requests: z.number(), requests_count: z.number() });
const limitBody = z.union([z.object({ host_sitemaps_recrawl_limit_info: limit }), limit]);

type Sitemap = z.infer<typeof sitemap>;

/** A GET, unless it has a body or a method. */
interface Call {
  body?: object;
  method?: "DELETE";
  version?: "v4" | "v4.1";
}

/** The account's id, for as long as one run of calls lasts. */
const userIds = new WeakMap<Session, string>();

function failure(reply: Reply): Answer {
  const { code, message } = errorBody.parse(reply.json);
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
    `Yandex could not take this URL.${quote(message)}`,
    "It must be on the host that is picked under Submit to Engines. Put the files on the site's own host, or rely on robots.txt.",
  );
}

function request({ http, address, secret }: Session, path: string, { body, method }: Call = {}): Promise<Reply> {
  const headers = { authorization: `OAuth ${http.hide(secret)}` };
  const url = under(address, path);
  return http.call(body ? postJson(url, body, headers) : { url, method, headers });
}

function read<T>(reply: Reply, schema: z.ZodType<T>): T {
  return reply.ok ? readBody(reply, schema, "Yandex") : failWith(failure(reply));
}

async function asUser(session: Session, path: string, call: Call = {}): Promise<Reply> {
  const id =
    userIds.get(session) ?? read(await request(session, "/v4/user"), z.object({ user_id: z.string() })).user_id;
  const ask = (user: string): Promise<Reply> => {
    userIds.set(session, user);
    return request(session, `/${call.version ?? "v4"}/user/${encodeURIComponent(user)}${path}`, call);
  };
  const reply = await ask(id);
  const { code, userId: available } = errorBody.parse(reply.json);
  return code === "INVALID_USER_ID" && available ? ask(available) : reply;
}

/** Yandex's ids hold colons, which it writes unescaped. */
function segment(id: string): string {
  return encodeURIComponent(id).replaceAll("%3A", ":");
}

function asHost(session: Session, path: string, call?: Call): Promise<Reply> {
  return asUser(session, `/hosts/${segment(session.property)}${path}`, call);
}

/** All of a list whose `path` ends in ? or &. The parameter `cursor` takes the last id that was seen. */
async function listSitemaps(session: Session, path: string, cursor: "from" | "offset"): Promise<Sitemap[]> {
  const all: Sitemap[] = [];
  for (let page = 0; page < MAX_PAGES && all.length === page * PAGE_SIZE; page++) {
    const last = all.at(-1);
    const after = last ? `&${cursor}=${segment(last.sitemap_id)}` : "";
    all.push(...read(await asHost(session, `${path}limit=${PAGE_SIZE}${after}`), sitemapsBody).sitemaps);
  }
  return all;
}

/** Where to ask for a re-read, if Yandex has read the file once. It knows an index's child only under that index. */
async function rereadPath(session: Session, url: string): Promise<string | undefined> {
  const pathAmong = (sitemaps: Sitemap[], query = ""): string | undefined => {
    const found = sitemaps.find(({ sitemap_url }) => sitemap_url === url);
    return found && `/sitemaps/${segment(found.sitemap_id)}/recrawl${query}`;
  };
  const top = await listSitemaps(session, "/sitemaps?", "from");
  let path = pathAmong(top);
  for (const index of top.filter(({ children_count }) => children_count > 0)) {
    const parent = `?parent_id=${segment(index.sitemap_id)}`;
    path ??= pathAmong(await listSitemaps(session, `/sitemaps${parent}&`, "from"), parent);
  }
  return path;
}

function known(why: string): Answer {
  return accepted(`Yandex already has this sitemap, ${why}. ${OWN_SCHEDULE}`, "known");
}

function rereadDeclined(reply: Reply): Answer {
  const { code = "", message } = errorBody.parse(reply.json);
  if (code === "RECRAWL_IN_PROCESS") return known("and a request to read it again is already in its queue");
  if (code.endsWith("QUOTA_EXCEEDED")) return known("and this month's re-reads are used up");
  if (reply.status !== 404 || code.startsWith("HOST_")) return failWith(failure(reply));
  const meaning = `Yandex has this sitemap, but refused to read it again.${quote(message)}`;
  return failWith(refusedItem(meaning, `${OWN_SCHEDULE} To ask once more, press Submit.`));
}

async function askToReread(session: Session, url: string): Promise<Answer> {
  const quota = await asHost(session, "/sitemaps/recrawl", { version: "v4.1" });
  if (!quota.ok) return rereadDeclined(quota);
  const said = read(quota, limitBody);
  const { monthly_limit_requests: allowed, requests_count: used } =
    "requests_count" in said ? said : said.host_sitemaps_recrawl_limit_info;
  if (used >= allowed) return known(`and this month's ${plural(allowed, "re-read")} are used up`);
  const path = await rereadPath(session, url);
  if (path === undefined) return known("but has yet to read it for the first time");
  const reply = await asHost(session, path, { body: {}, version: "v4.1" });
  if (!reply.ok) return rereadDeclined(reply);
  return accepted(`Yandex received the request to read this sitemap again (${used + 1} of ${allowed} this month).`);
}

async function withdraw(session: Session, url: string): Promise<Answer> {
  const unlisted = accepted("Yandex no longer lists this file.", "known");
  const added = await listSitemaps(session, "/user-added-sitemaps?", "offset");
  const id = added.find(({ sitemap_url }) => sitemap_url === url)?.sitemap_id;
  if (id === undefined) return unlisted;
  const reply = await asHost(session, `/user-added-sitemaps/${segment(id)}`, { method: "DELETE" });
  if (reply.ok) return accepted("Yandex took this file off its list.");
  return errorBody.parse(reply.json).code?.startsWith("SITEMAP_NOT_") ? unlisted : failWith(failure(reply));
}

export const yandex: Adapter = {
  readSecret: (typed) => readPastedKey(typed, "token"),
  files: {
    pick: everySitemap,
    async send(session, { url, role }) {
      // 1.0.0 may have left one in the outbox.
      if (role === "feed") return accepted("Yandex takes no feeds, so nothing was sent.", "known");
      const reply = await asHost(session, "/user-added-sitemaps", { body: { url } });
      if (reply.status === 409) return askToReread(session, url);
      read(reply, z.object({ sitemap_id: z.string() }));
      return accepted("Yandex added the sitemap's URL. It decides when to read the file, and what to index.");
    },
    withdraw,
    // 1.0.0 added a feed and withdrew nothing, and an upgrade alone must tell no engine.
    withdrawsWithChanges: true,
  },
  pages: {
    async allowance(session) {
      const quota = read(await asHost(session, "/recrawl/quota"), z.object({ quota_remainder: z.number() }));
      return quota.quota_remainder > 0 ? 1 : failWith(untilTomorrow("Yandex"));
    },
    async send(session, [url]) {
      const reply = await asHost(session, "/recrawl/queue", { body: { url } });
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
