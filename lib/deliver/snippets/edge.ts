import type { Forwarding } from "./forwarding";
import type { SnippetPart } from "./web-servers";

// These hosts' own rewrite rules pass the visitor's cookies on, so each snippet fetches the file itself.

const escapeMarks = (text: string): string => text.replace(/[^\w/%-]/g, "\\$&");

function pathPattern({ folder, names }: Forwarding): string {
  return `^${escapeMarks(folder)}(?:${names})$`;
}

/**
 * Defines `mapwright(request)`, given `copies`: where the last good copy of each file is kept. It returns nothing for
 * the site's own paths, however wide the route or matcher that it is put behind.
 */
function fetcher(forwarding: Forwarding, copies: string): string {
  return `const SOURCE = ${JSON.stringify(forwarding.source.href)};
const OURS = new RegExp(${JSON.stringify(pathPattern(forwarding))});

async function mapwright(request) {
  const url = new URL(request.url);
  if (!OURS.test(url.pathname)) return undefined;
  const key = url.origin + url.pathname;
  const copies = ${copies};
  try {
    const name = url.pathname.split("/").pop();
    const answer = await fetch(SOURCE + name, { signal: AbortSignal.timeout(15000) });
    if (answer.status === 404) {
      await copies.delete(key);
      return new Response("Not found", { status: 404 });
    }
    if (answer.status !== 200) throw new Error(\`Mapwright answered \${answer.status}\`);
    const body = await answer.arrayBuffer();
    const headers = { "cache-control": "max-age=2592000" };
    for (const header of ["content-type", "content-security-policy", "x-content-type-options"]) {
      if (answer.headers.has(header)) headers[header] = answer.headers.get(header);
    }
    await copies.put(key, new Response(body, { headers }))?.catch(() => {});
    return new Response(body, { headers: { ...headers, "cache-control": "no-cache" } });
  } catch {
    // The last good copy is served while Mapwright is down.
    const copy = await copies.match(key);
    if (!copy) return new Response("Try again later", { status: 503, headers: { "retry-after": "600" } });
    const headers = { ...Object.fromEntries(copy.headers), "cache-control": "no-cache" };
    return new Response(copy.body, { headers });
  }
}`;
}

const SHARED_CACHE = 'await caches.open("mapwright")';

const MEMORY = `const kept = new Map();
const memory = {
  put: (key, answer) => void kept.set(key, answer),
  match: (key) => kept.get(key)?.clone(),
  delete: (key) => kept.delete(key),
};`;

/** The folder, and what is left of it after each possible `basePath`, which Next.js puts before every matcher. */
function foldersBelowBase(folder: string): string[] {
  return [...folder.matchAll(/\//g)].map(({ index }) => folder.slice(index));
}

function middleware(forwarding: Forwarding): string {
  const matcher = foldersBelowBase(forwarding.folder).map(
    (folder) => `${folder.replace(/[(){}:*+?]/g, "\\$&")}(${forwarding.names})`,
  );
  return `${MEMORY}

${fetcher(forwarding, "memory")}

export default mapwright;
export const config = { matcher: ${JSON.stringify(matcher)} };`;
}

export function nextJs(forwarding: Forwarding): SnippetPart[] {
  const place =
    "As proxy.js beside the app folder (middleware.js before Next.js 16), or merged into the one that is there";
  return [{ place, code: middleware(forwarding) }];
}

export function vercel(forwarding: Forwarding): SnippetPart[] {
  return [{ place: "As middleware.js at the top of the project", code: middleware(forwarding) }];
}

export function netlify(forwarding: Forwarding): SnippetPart[] {
  const code = `${fetcher(forwarding, SHARED_CACHE)}

export default mapwright;
export const config = { pattern: ${JSON.stringify(pathPattern(forwarding))} };`;
  return [{ place: "As netlify/edge-functions/mapwright.js", code }];
}

export function cloudflare(forwarding: Forwarding): SnippetPart[] {
  const code = `${fetcher(forwarding, SHARED_CACHE)}

export default {
  fetch: async (request) => (await mapwright(request)) ?? fetch(request),
};`;
  // Each request on a route counts against the plan's daily limit, so the routes take in little but our files.
  const routes = forwarding.globs.map((glob) => forwarding.host + forwarding.folder + glob);
  return [
    { place: "As a Worker", code },
    { place: "As the Worker's only routes, each with the failure mode “Fail open”", code: routes.join("\n") },
  ];
}
