/** Parameters that only tell where a visitor came from. */
const TRACKERS = `utm_.* gclid gclsrc gad_source gad_campaignid gbraid wbraid dclid srsltid _ga _gl fbclid igshid igsh msclkid
  yclid ysclid _openstat twclid ttclid li_fat_id epik irclickid cjevent mc_cid mc_eid _hsenc _hsmi __hstc __hssc __hsfp
  hsctatracking hsa_(?:acc|ad|cam|grp|kw|mt|net|src|tgt|ver) mkt_tok _kx vero_id vero_conv oly_anon_id oly_enc_id s_kwcid
  ef_id (?:mtm|pk|piwik)_(?:campaign|cid|content|keyword|kwd|medium|source) __cf_chl_.* replytocom`;
const SESSIONS = "phpsessid jsessionid aspsessionid[a-z]* cfid cftoken oscsid zenid xtcsid modsid force_sid";
const TRACKING = new RegExp(`^(?:${`${TRACKERS} ${SESSIONS}`.replace(/\s+/g, "|")})$`, "i");
/** `sid` also names stories and sections, so its value has to look like a session id. */
const SESSION_BY_VALUE = /^sid=[0-9a-f]{32}$/i;
const NEEDS_ESCAPE = /[^\w\-.~!$&'()*+,;=:@/?%]+|%(?![0-9a-f]{2})/gi;
const NEEDS_NONE = /^[\w\-.~!$&'()*+,;=:@/?]*$/;
const PLAIN_PATH = /^(?=\/)(?:\/[\w~-][\w.~-]*)*\/?$/;
const UNRESERVED = /[\w\-.~]/;

/** A path from the root that has one spelling only, and nothing to work out. Most links are such. */
export function isPlainPath(text: string): boolean {
  return PLAIN_PATH.test(text);
}

/** The absolute http(s) address that `href` means, with no fragment or credentials. */
export function resolveUrl(href: string, base?: string): string | undefined {
  const url = URL.parse(href, base);
  if (!url || (url.protocol !== "http:" && url.protocol !== "https:")) return undefined;
  return url.origin + url.pathname + url.search;
}

/** Escapes what RFC 3986 forbids in a path and query, and leaves valid escapes as they are. */
export function escapePath(path: string): string {
  if (NEEDS_NONE.test(path)) return path;
  return path.replace(NEEDS_ESCAPE, (run) => Buffer.from(run).toString("hex").toUpperCase().replace(/../g, "%$&"));
}

/** Where the path starts in an address that `resolveUrl` gave. */
export function pathStart(url: string): number {
  return url.indexOf("/", "https://".length);
}

/** `escapePath` for a whole address that `resolveUrl` gave. */
export function escapeUrl(url: string): string {
  const start = pathStart(url);
  return start < 0 ? url : url.slice(0, start) + escapePath(url.slice(start));
}

/** One spelling for each path and query: `é`, `%c3%a9` and `%C3%A9` agree, as do `~` and `%7E`. */
export function normalizePath(path: string): string {
  const escaped = escapePath(path);
  if (!escaped.includes("%")) return escaped;
  return escaped.replace(/%[0-9a-f]{2}/gi, (code) => {
    const character = String.fromCharCode(Number.parseInt(code.slice(1), 16));
    // Browsers escape an apostrophe in a query and not in a path, so the two spellings must meet.
    return UNRESERVED.test(character) || character === "'" ? character : code.toUpperCase();
  });
}

function isTracking(parameter: string, ownList: readonly string[]): boolean {
  const name = parameter.split("=", 1)[0] ?? "";
  return TRACKING.test(name) || SESSION_BY_VALUE.test(parameter) || ownList.includes(displayPath(name));
}

/** Removes tracking and session parameters from a path or a whole address. */
export function dropTracking(url: string, ownList: readonly string[] = []): string {
  const mark = url.indexOf("?");
  const beforeQuery = mark < 0 ? url : url.slice(0, mark);
  const path = beforeQuery.includes(";") ? beforeQuery.replace(/;jsessionid=[^/;]*/gi, "") : beforeQuery;
  if (mark < 0) return path;
  const query = url
    .slice(mark + 1)
    .split("&")
    .filter((parameter) => !isTracking(parameter, ownList))
    .join("&");
  return /^&*$/.test(query) ? path : `${path}?${query}`;
}

/** A path or address as people read it. Escapes that carry meaning, or would hide or reorder text, stay. */
export function displayPath(path: string): string {
  return path.replace(/(?:%(?!25)[0-9a-f]{2})+/gi, (run) => {
    try {
      return decodeURI(run).replace(/[\p{Cc}\p{Cf}]/gu, encodeURIComponent);
    } catch {
      return run;
    }
  });
}
