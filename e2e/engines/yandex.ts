import { randomUUID } from "node:crypto";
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

/** Yandex Webmaster's API. `hosts` maps each host's address to whether it is verified. */
export function yandexStandIn({ token, hosts }) {
  const state = { token, hosts, dailyQuota: 20 };
  const added = new Map();
  const rereads = [];
  const queue = [];
  const monthly = meter("month");
  const daily = meter("day");
  const limits = () => ({ monthly_limit_requests: 10, requests_count: monthly.used() });
  const withBigId = (status, json) => ({ status, body: json, headers: { "content-type": "application/json" } });

  function reread(id) {
    const url = [...added].find(([, own]) => own === id)?.[0];
    if (!url) return yandexError(404, "SITEMAP_NOT_FOUND");
    if (monthly.used() >= 10) return yandexError(429, "QUOTA_EXCEEDED");
    monthly.add();
    rereads.push(url);
    const info = { pending: true, allowed: false };
    return { status: 202, body: { sitemap_recrawl_info: info, host_sitemaps_recrawl_limit_info: limits() } };
  }

  function addSitemap(url) {
    if (added.has(url)) return yandexError(409, "SITEMAP_ALREADY_ADDED", { sitemap_id: added.get(url) });
    added.set(url, `c7-fe:80-c${added.size}`);
    return { status: 201, body: { sitemap_id: added.get(url) } };
  }

  function addPage(url) {
    if (queue.includes(url)) return yandexError(409, "URL_ALREADY_ADDED");
    if (daily.used() >= state.dailyQuota) return yandexError(429, "QUOTA_EXCEEDED");
    daily.add();
    queue.push(url);
    return { status: 202, body: { task_id: randomUUID(), quota_remainder: state.dailyQuota - daily.used() } };
  }

  function hostCall(call, route, host) {
    if (route === "GET v4.1 /sitemaps/recrawl") return { status: 200, body: limits() };
    const rereadId = /^POST v4\.1 \/sitemaps\/([^/]+)\/recrawl$/.exec(route)?.[1];
    if (rereadId) return reread(decodeURIComponent(rereadId));
    if (route === "GET v4 /recrawl/quota") {
      return { status: 200, body: { daily_quota: state.dailyQuota, quota_remainder: state.dailyQuota - daily.used() } };
    }
    if (route === "GET v4 /sitemaps") {
      if (Number(call.query.get("limit")) > 100) return yandexError(400, "FIELD_VALIDATION_ERROR");
      const sitemaps = [...added].map(([sitemap_url, sitemap_id]) => ({ sitemap_id, sitemap_url }));
      return { status: 200, body: { sitemaps } };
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
  return { ...server, state, added, rereads, queue };
}
