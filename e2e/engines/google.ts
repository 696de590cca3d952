import { generateKeyPairSync, randomUUID, verify } from "node:crypto";
import { jsonOf, standIn } from "./stand-in";

const AUDIENCE = "https://oauth2.googleapis.com/token";
const FULL_SCOPE = "https://www.googleapis.com/auth/webmasters";

/** A service account's JSON key, as Google Cloud hands it out. */
export function serviceAccount(email = "sitemaps@project.iam.gserviceaccount.example") {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const private_key = privateKey.export({ type: "pkcs8", format: "pem" });
  const key = { type: "service_account", client_email: email, private_key, token_uri: "http://127.0.0.1:1/token" };
  return { email, publicKey, file: JSON.stringify(key, null, 2) };
}

export function googleError(code, message, status, reason) {
  const errors = reason && [{ domain: "global", reason, message }];
  return { status: code, body: { error: { code, message, status, errors } } };
}

/** `limit` is the quota's name, such as "Queries per day". */
export function googleQuotaError(limit) {
  const message = `Quota exceeded for quota metric 'Queries' and limit '${limit}' of service 'searchconsole.googleapis.com'.`;
  return googleError(429, message, "RESOURCE_EXHAUSTED", "rateLimitExceeded");
}

function inProperty(property, address) {
  const url = URL.parse(address);
  if (!url) return false;
  if (!property.startsWith("sc-domain:")) return address.startsWith(property);
  return `.${url.hostname}`.endsWith(`.${property.slice("sc-domain:".length)}`);
}

const pacificDay = new Intl.DateTimeFormat("en-CA", { timeZone: "America/Los_Angeles" }).format;

/** An answer for `state.index`. */
export function notIndexed(coverageState = "Crawled - currently not indexed", more = {}) {
  return { verdict: "NEUTRAL", coverageState, ...more };
}

/** Search Console with its token service at /token. `properties` maps each property to the account's level there. */
export function googleStandIn({ account, properties }) {
  const state = {
    account,
    properties,
    apiEnabled: true,
    readOnly: false,
    clockOffset: 0,
    inspectionsPerDay: 2000,
    /** By URL, what an inspection gives in place of "indexed". Null is a reply without a result. */
    index: {},
    /** By URL, its clicks and impressions. */
    traffic: {},
    /** Google may send fewer rows than were asked for. */
    mostRows: 25_000,
  };
  const tokens = new Map();
  const sitemaps = new Map();
  const submitted = [];
  /** Each inspection that was answered, and each that a quota refused. */
  const inspected = [];
  const overQuota = [];
  const queries = [];
  let recent = [];

  function token({ method, headers, body }) {
    const refuse = (error, error_description) => ({ status: 400, body: { error, error_description } });
    const form = new URLSearchParams(body);
    const isForm = method === "POST" && headers["content-type"]?.startsWith("application/x-www-form-urlencoded");
    if (!isForm || form.get("grant_type") !== "urn:ietf:params:oauth:grant-type:jwt-bearer") {
      return refuse("unsupported_grant_type", "Invalid grant_type");
    }
    const [head, payload, signature] = form.get("assertion").split(".");
    const [header, claims] = [head, payload].map((part) => JSON.parse(Buffer.from(part, "base64url").toString()));
    const signed = Buffer.from(`${head}.${payload}`);
    const genuine = verify("RSA-SHA256", signed, state.account.publicKey, Buffer.from(signature, "base64url"));
    if (header.alg !== "RS256" || header.typ !== "JWT" || claims.iss !== state.account.email || !genuine) {
      return refuse("invalid_grant", "Invalid JWT Signature.");
    }
    if (claims.aud !== AUDIENCE) return refuse("invalid_grant", "Invalid JWT: Failed audience check.");
    const now = (Date.now() + state.clockOffset) / 1000;
    if (!(claims.exp - claims.iat <= 3600 && claims.iat <= now + 60 && claims.exp > now)) {
      return refuse("invalid_grant", "Invalid JWT: Token must be a short-lived token (60 minutes).");
    }
    if (![FULL_SCOPE, `${FULL_SCOPE}.readonly`].includes(claims.scope)) return refuse("invalid_scope", "Bad scope.");
    const access_token = `ya29.${randomUUID()}`;
    tokens.set(access_token, { until: Date.now() + 3599_000, full: claims.scope === FULL_SCOPE && !state.readOnly });
    return { status: 200, body: { access_token, expires_in: 3599, token_type: "Bearer" } };
  }

  function noPermission(site) {
    return googleError(403, `User does not have sufficient permission for site '${site}'.`, undefined, "forbidden");
  }

  function sitemapCall({ method, body }, grant, site, feed) {
    const level = state.properties[site];
    if (!level || /unverified/i.test(level)) return noPermission(site);
    if (method === "GET" && !feed) {
      const sitemap = [...sitemaps.values()].filter(({ path }) => inProperty(site, path));
      return { status: 200, body: sitemap.length > 0 ? { sitemap } : {} };
    }
    const unknown = googleError(404, `'${feed}' is not a submitted or a known sitemap.`, "NOT_FOUND");
    if (method === "GET") return sitemaps.has(feed) ? { status: 200, body: sitemaps.get(feed) } : unknown;
    if (!grant.full) return googleError(403, "Request had insufficient authentication scopes.", "PERMISSION_DENIED");
    if (/restricted/i.test(level)) return noPermission(site);
    if (method === "DELETE") return sitemaps.delete(feed) ? { status: 204 } : unknown;
    if (method !== "PUT" || body !== "" || !inProperty(site, feed)) {
      return googleError(400, `Could not process sitemap '${feed}'`, "INVALID_ARGUMENT");
    }
    submitted.push(feed);
    sitemaps.set(feed, { path: feed, lastSubmitted: new Date().toISOString(), isPending: true });
    return { status: 204 };
  }

  function inspect(call) {
    const { inspectionUrl, siteUrl } = jsonOf(call) ?? {};
    if (!state.properties[siteUrl] || !inProperty(siteUrl, inspectionUrl)) {
      const message = "You do not own this site, or the inspected URL is not part of this property.";
      return googleError(403, message, "PERMISSION_DENIED");
    }
    const use = { url: inspectionUrl, property: siteUrl, at: Date.now(), day: pacificDay(Date.now()) };
    const today = inspected.filter(({ property, day }) => property === siteUrl && day === use.day);
    const lastMinute = inspected.filter(({ property, at }) => property === siteUrl && at > use.at - 60_000);
    if (today.length >= state.inspectionsPerDay || lastMinute.length >= 600) {
      overQuota.push(use);
      return googleQuotaError(lastMinute.length >= 600 ? "Queries per minute" : "Queries per day");
    }
    inspected.push(use);
    const scripted = state.index[inspectionUrl];
    if (scripted !== undefined)
      return { status: 200, body: { inspectionResult: { indexStatusResult: scripted ?? undefined } } };
    const indexStatusResult = {
      verdict: "PASS",
      coverageState: "Submitted and indexed",
      robotsTxtState: "ALLOWED",
      indexingState: "INDEXING_ALLOWED",
      pageFetchState: "SUCCESSFUL",
      lastCrawlTime: "2026-01-02T03:04:05Z",
      googleCanonical: inspectionUrl,
    };
    return { status: 200, body: { inspectionResult: { indexStatusResult } } };
  }

  function searchAnalytics(call, site) {
    if (!state.properties[site]) return noPermission(site);
    const query = jsonOf(call) ?? {};
    const { startDate, endDate, dimensions, rowLimit = 1000, startRow = 0 } = query;
    const datesHold = [startDate, endDate].every((date) => /^\d{4}-\d\d-\d\d$/.test(date)) && startDate <= endDate;
    if (!datesHold || String(dimensions) !== "page" || !(rowLimit >= 1 && rowLimit <= 25_000 && startRow >= 0)) {
      return googleError(400, "Request contains an invalid argument.", "INVALID_ARGUMENT");
    }
    if (queries.filter(({ at }) => at > Date.now() - 60_000).length >= 1200)
      return googleQuotaError("Queries per minute");
    queries.push({ ...query, at: Date.now() });
    const rows = Object.entries(state.traffic)
      .filter(([url]) => inProperty(site, url))
      .map(([url, [clicks, impressions]]) => ({
        keys: [url],
        clicks,
        impressions,
        ctr: clicks / impressions,
        position: 8.4,
      }))
      .sort((a, b) => b.clicks - a.clicks)
      .slice(startRow, startRow + Math.min(rowLimit, state.mostRows));
    return { status: 200, body: { rows: rows.length > 0 ? rows : undefined, responseAggregationType: "byPage" } };
  }

  const server = standIn((call) => {
    if (call.path === "/token") return token(call);
    const grant = tokens.get(/^Bearer (.+)$/.exec(call.headers.authorization ?? "")?.[1]);
    if (!grant || grant.until < Date.now()) return googleError(401, "Invalid credentials.", "UNAUTHENTICATED");
    if (!state.apiEnabled) {
      const message = "Google Search Console API has not been used in project 1 before or it is disabled.";
      return googleError(403, message, "PERMISSION_DENIED", "accessNotConfigured");
    }
    if (call.method === "POST" && call.path === "/v1/urlInspection/index:inspect") return inspect(call);
    const [, analysed] = /^\/webmasters\/v3\/sites\/([^/]+)\/searchAnalytics\/query$/.exec(call.path) ?? [];
    if (call.method === "POST" && analysed) return searchAnalytics(call, decodeURIComponent(analysed));
    recent = [...recent.filter((at) => at > performance.now() - 60_000), performance.now()];
    if (recent.length > 200) return googleQuotaError("Queries per minute per user");
    if (recent.filter((at) => at > performance.now() - 1000).length > 20) return googleQuotaError("Queries per second");
    if (call.method === "GET" && call.path === "/webmasters/v3/sites") {
      const siteEntry = Object.entries(state.properties).map(([siteUrl, permissionLevel]) => ({
        siteUrl,
        permissionLevel,
      }));
      return { status: 200, body: siteEntry.length > 0 ? { siteEntry } : {} };
    }
    const [, site, feed] = /^\/webmasters\/v3\/sites\/([^/]+)\/sitemaps(?:\/([^/]+))?$/.exec(call.path) ?? [];
    if (!site) return { status: 404, body: "<h1>Not Found</h1>" };
    return sitemapCall(call, grant, decodeURIComponent(site), feed && decodeURIComponent(feed));
  });
  return { ...server, state, tokens, sitemaps, submitted, inspected, overQuota, queries };
}
