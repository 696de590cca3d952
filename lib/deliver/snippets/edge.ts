import type { Forwarding } from "./forwarding";
import type { SnippetPart } from "./web-servers";

// These hosts' own rewrite rules pass the visitor's cookies on, so each snippet fetches the file itself.

const escapeMarks = (text: string): string => text.replace(/[^\w/%-]/g, "\\$&");

function pathPattern({ folder, names }: Forwarding): string {
  return `^${escapeMarks(folder)}(?:${names})$`;
}

/** Defines `mapwright(request)`, given `copies`: where the last good copy of each file is kept. */
function fetcher({ source }: Forwarding, copies: string): string {
  return `const SOURCE = ${JSON.stringify(source.href)};

async function mapwright(request) {
  const url = new URL(request.url);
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
    if (!copy) return new Response("Try again later", { status: 503 });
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

function middleware(forwarding: Forwarding): string {
  const matcher = `${forwarding.folder.replace(/[(){}:*+?]/g, "\\$&")}(${forwarding.names})`;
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

const OURS = new RegExp(${JSON.stringify(pathPattern(forwarding))});

export default {
  fetch: (request) => (OURS.test(new URL(request.url).pathname) ? mapwright(request) : fetch(request)),
};`;
  return [{ place: `As a Worker, on the site's route ${forwarding.folder}*`, code }];
}
