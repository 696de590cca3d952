import type { Site } from "../../sites/site";
import { cloudflare, netlify, nextJs, vercel } from "./edge";
import { forwardingOf } from "./forwarding";
import { apache, caddy, nginx, type SnippetPart } from "./web-servers";

export interface Snippet {
  label: string;
  /** It runs on somebody else's machines, which cannot reach a Mapwright that has no public address. */
  hosted: boolean;
  whileDown: string;
  parts: SnippetPart[];
}

const ON_DISK = "While Mapwright is down, it serves the last good copy.";
const IN_MEMORY =
  "While Mapwright is down, a process that has served a file goes on serving that copy. Any other returns “try again later”.";
const SHORT_LIVED =
  "Vercel runs many short-lived instances that share no copy, so expect the files to be away while Mapwright is down.";
const IN_CACHE = "While Mapwright is down, it serves the last good copy where the host's cache still has one.";

/** Ready-to-paste ways to show the files that Mapwright serves on the site's own host. */
export function snippetsFor(site: Site): Snippet[] {
  const forwarding = forwardingOf(site);
  return [
    { label: "nginx", hosted: false, whileDown: ON_DISK, parts: nginx(forwarding) },
    { label: "Apache", hosted: false, whileDown: ON_DISK, parts: apache(forwarding) },
    {
      label: "Caddy",
      hosted: false,
      whileDown: "Caddy keeps no copy, so the files are away while Mapwright is down.",
      parts: caddy(forwarding),
    },
    { label: "Next.js", hosted: false, whileDown: IN_MEMORY, parts: nextJs(forwarding) },
    { label: "Netlify", hosted: true, whileDown: IN_CACHE, parts: netlify(forwarding) },
    { label: "Vercel", hosted: true, whileDown: SHORT_LIVED, parts: vercel(forwarding) },
    { label: "Cloudflare Workers", hosted: true, whileDown: IN_CACHE, parts: cloudflare(forwarding) },
  ];
}
