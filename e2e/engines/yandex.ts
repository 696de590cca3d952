import { createHash, randomUUID } from "node:crypto";
import { jsonOf, meter, standIn } from "./stand-in";

/** More than a JavaScript number holds exactly. */
const USER_ID = "9007199254740993";

export function yandexError(status, error_code, more = {}) {
  return { status, body: { error_code, error_message: error_code.toLowerCase().replaceAll("_", " "), ...more } };
}

export function yandexHostId(address) {
  const { protocol, hostname, port } = new URL(address);
  return `${protocol}${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
}

const LONGEST_URL = 1024;

/** Reads a file on the test's own site as Yandex's robot would: an index's children, and what it reports as errors. */
async function readSitemap(url) {
  const answer = await fetch(url);
  const text = await answer.text();
  const urls = [...text.matchAll(/<loc>([^<]+)/g)].map((match) => match[1]);
  const errors = [
    ...(answer.status === 200 ? [] : ["invalid HTTP code"]),
    ...(/<(rss|feed)\b/.test(text) ? ["unknown tag"] : []),
    ...urls.filter(({ length }) => length > LONGEST_URL).map(() => "URL too long"),
  ];
  return { errors, children: text.includes("<sitemapindex") ? urls : [] };
}

/** The id that the robot gives a file. Nothing promises that it is the one given when the file was added. */
const readId = (url) => `5a-0b:${createHash("sha256").update(url).digest("hex").slice(0, 8)}`;

/** One page of a list, after the id in the parameter `cursor`. */
function pageOf(sitemaps, { query }, cursor, usualLimit) {
  const limit = Number(query.get("limit") ?? usualLimit);
  if (!(limit >= 1 && limit <= 100)) return yandexError(400, "FIELD_VALIDATION_ERROR");
  const start = sitemaps.findIndex(({ sitemap_id }) => sitemap_id === query.get(cursor)) + 1;
  return { status: 200, body: { sitemaps: sitemaps.slice(start, start + limit) } };
}

/** Yandex Webmaster's API. `hosts` maps each host's address to whether it is verified. */
export function yandexStandIn({ token, hosts }) {
  const state = { token, hosts, dailyQuota: 20, hasRead: true };
  const added = new Map();
  const rereads = [];
  const queue = [];
  const monthly = meter("month");
  const daily = meter("day");
  const limits = () => ({ monthly_limit_requests: 10, requests_count: monthly.used() });
  const withBigId = (status, json) => ({ status, body: json, headers: { "content-type": "application/json" } });

  const readAdded = () => Promise.all([...added.keys()].map(async (url) => ({ url, ...(await readSitemap(url)) })));

  /** What the robot has found under an index, or with no `parentId` at the top, where no index's child is. */
  async function found(parentId) {
    const files = state.hasRead ? await readAdded() : [];
    const childrenOf = (url) => files.find((file) => file.url === url)?.children ?? [];
    const top = files.map(({ url }) => url).filter((url) => !files.some(({ children }) => children.includes(url)));
    return (parentId ? childrenOf(top.find((url) => readId(url) === parentId)) : top).map((url) => ({
      sitemap_id: readId(url),
      sitemap_url: url,
      children_count: childrenOf(url).length,
      sitemap_type: childrenOf(url).length > 0 ? "INDEX_SITEMAP" : "SITEMAP",
    }));
  }

  async function reread(id, parentId) {
    const url = (await found(parentId)).find(({ sitemap_id }) => sitemap_id === id)?.sitemap_url;
    if (!url) return yandexError(404, "SITEMAP_NOT_FOUND");
    if (monthly.used() >= 10) return yandexError(429, "HOST_RECRAWLS_QUOTA_EXCEEDED");
    monthly.add();
    rereads.push(url);
    const info = { pending: true, allowed: false };
    return { status: 202, body: { sitemap_recrawl_info: info, host_sitemaps_recrawl_limit_info: limits() } };
  }

  function addSitemap(url) {
    if (added.has(url)) return yandexError(409, "SITEMAP_ALREADY_ADDED", { sitemap_id: added.get(url) });
    added.set(url, `c7-fe:${randomUUID().slice(0, 8)}`);
    return { status: 201, body: { sitemap_id: added.get(url) } };
  }

  function removeSitemap(id) {
    const url = [...added].find(([, own]) => own === id)?.[0];
    return added.delete(url) ? { status: 204 } : yandexError(404, "SITEMAP_NOT_FOUND");
  }

  function addPage(url) {
    if (queue.includes(url)) return yandexError(409, "URL_ALREADY_ADDED");
    if (daily.used() >= state.dailyQuota) return yandexError(429, "QUOTA_EXCEEDED");
    daily.add();
    queue.push(url);
    return { status: 202, body: { task_id: randomUUID(), quota_remainder: state.dailyQuota - daily.used() } };
  }

  async function hostCall(call, route, host) {
    if (route === "GET v4.1 /sitemaps/recrawl") return { status: 200, body: limits() };
    const rereadId = /^POST v4\.1 \/sitemaps\/([^/]+)\/recrawl$/.exec(route)?.[1];
    if (rereadId) return reread(decodeURIComponent(rereadId), call.query.get("parent_id"));
    const removedId = /^DELETE v4 \/user-added-sitemaps\/([^/]+)$/.exec(route)?.[1];
    if (removedId) return removeSitemap(decodeURIComponent(removedId));
    if (route === "GET v4 /recrawl/quota") {
      return { status: 200, body: { daily_quota: state.dailyQuota, quota_remainder: state.dailyQuota - daily.used() } };
    }
    if (route === "GET v4 /sitemaps") return pageOf(await found(call.query.get("parent_id")), call, "from", 10);
    if (route === "GET v4 /user-added-sitemaps") {
      const sitemaps = [...added].map(([sitemap_url, sitemap_id]) => ({ sitemap_id, sitemap_url }));
      return pageOf(sitemaps, call, "offset", 100);
    }
    const add = { "POST v4 /user-added-sitemaps": addSitemap, "POST v4 /recrawl/queue": addPage }[route];
    if (!add) return yandexError(404, "RESOURCE_NOT_FOUND");
    const url = jsonOf(call)?.url;
    if (typeof url !== "string") return yandexError(400, "ENTITY_VALIDATION_ERROR");
    return url.startsWith(host) ? add(url) : yandexError(400, "INVALID_URL");
  }

  const server = standIn((call) => {
    if (call.headers.authorization !== `OAuth ${state.token}`) return yandexError(403, "INVALID_OAUTH_TOKEN");
    if (call.path === "/v4/user") return withBigId(200, `{"user_id":${USER_ID}}`);
    const [, version, user, hostId, rest] = /^\/(v[\d.]+)\/user\/(\d+)\/hosts(?:\/([^/]+)(.*))?$/.exec(call.path) ?? [];
    if (!version) return yandexError(404, "RESOURCE_NOT_FOUND");
    if (user !== USER_ID) return withBigId(403, `{"error_code":"INVALID_USER_ID","available_user_id":${USER_ID}}`);
    const list = Object.entries(state.hosts).map(([url, verified]) => ({
      host_id: yandexHostId(url),
      ascii_host_url: url,
      unicode_host_url: url,
      verified,
    }));
    if (!hostId) return { status: 200, body: { hosts: list } };
    const host = list.find(({ host_id }) => host_id === decodeURIComponent(hostId));
    if (!host) return yandexError(404, "HOST_NOT_FOUND");
    if (!host.verified) return yandexError(404, "HOST_NOT_VERIFIED", { host_id: host.host_id });
    return hostCall(call, `${call.method} ${version} ${rest}`, host.ascii_host_url);
  });
  /** What the site's owner would see in Yandex Webmaster. */
  const errors = async () => (await readAdded()).flatMap((file) => file.errors);
  return { ...server, state, added, rereads, queue, errors };
}
