import { formatCount } from "../../base/words";
import { isNotFetched } from "../../listing/cleanup";
import { parseRobots } from "../../robots/robots";
import type { Site } from "../../sites/site";
import { scanWantedQueries } from "../../store/cleanup/survey";
import { verdictAtPath } from "../../store/pages/pages";
import { normalizePath } from "../../urls/identity";
import { publicUrl } from "../../urls/scope";
import { type CleanupGroup, cleanupGroups, describeGroup } from "./groups";
import { parameterTable } from "./parameters";

/** One kind of change to the site, as text to pass on to its owner. */
export interface Advice {
  kind: "canonical" | "noindex" | "disallow" | "clean-param";
  title: string;
  why: string;
  text: string;
}

const WORDS: Record<Advice["kind"], Pick<Advice, "title" | "why">> = {
  canonical: {
    title: "Add a canonical link",
    why: "These URLs repeat another page. A canonical link in each one’s head tells search engines which page to show.",
  },
  noindex: {
    title: "Add noindex",
    why: 'These URLs have no content of their own. Put <meta name="robots" content="noindex"> in each one’s head, and on an empty page only while it is empty.',
  },
  disallow: {
    title: "Disallow in robots.txt",
    why: "These lines stop crawlers from fetching sorted and filtered views. Add them to each User-agent group once the views have left the search results: a crawler cannot see the canonical link of a URL that it may not fetch.",
  },
  "clean-param": {
    title: "Clean-param for Yandex",
    why: "With these lines in robots.txt, Yandex treats each such URL as the one without the parameter.",
  },
};

function addressOf(site: Site, path: string): string {
  return publicUrl(site.scope, { path, spelling: null });
}

function publicPath(site: Site, path: string): string {
  return addressOf(site, path).slice(site.scope.published.origin.length);
}

/** It names single URLs that were fetched and removed, so it can cover no listed page. */
function tagAdvice(site: Site, { key, urls, examples }: CleanupGroup, kind: "canonical" | "noindex"): string[] {
  const lines = examples.flatMap(({ path, evidence, finding: { base, cause, reason } }) => {
    if (isNotFetched(evidence) || cause === "sampled") return [];
    const hasNoContent = reason === "utility" || cause === "empty";
    if (kind === "noindex") return hasNoContent ? addressOf(site, path) : [];
    // A view of an unlisted page may be the only copy of its content, so it gets neither tag.
    if (hasNoContent || base === null || verdictAtPath(site.id, base) !== "listed") return [];
    return `${addressOf(site, path)}\n  <link rel="canonical" href="${addressOf(site, base).replaceAll("&", "&amp;")}">`;
  });
  if (lines.length === 0) return [];
  const some = urls > lines.length ? ` (${lines.length} of ${formatCount(urls)})` : "";
  // Without the group's section, which listed pages share.
  const { label, parameter } = describeGroup(key);
  return [[`# ${label}${parameter ? `, by “${parameter}”` : ""}${some}`, ...lines].join("\n")];
}

interface RobotsAdvice {
  disallow: string[];
  cleanParam: string;
  /** Whether either could apply to this path and query. */
  covers(path: string): boolean;
}

/** The lines for each parameter that gives only views, before they are checked against the site's real pages. */
function robotsCandidates(site: Site): RobotsAdvice[] {
  const existing = parseRobots(site.robotsTxt);
  return parameterTable(site).flatMap(({ section, name, learnedRole, chosenRole, example }) => {
    const role = chosenRole ?? learnedRole;
    if ((role !== "view" && role !== "nothing") || !example || !/^[^\s*$#&=]+$/.test(name) || /[$#]/.test(section))
      return [];
    if (existing.blockedBy("*", example) !== undefined) return [];
    const [start = ""] = section.split("*");
    // A section can be wider than the site, whose folder is all that is known.
    const prefix = publicPath(site, start.length < site.scope.folder.length ? site.scope.folder : start);
    const query = section.includes("*") ? `${prefix}*?` : `${prefix}?`;
    const encoded = normalizePath(name);
    // Clean-param takes a bare prefix and needs no value, so it covers all that the Disallow lines do.
    const covers = (path: string): boolean =>
      path.startsWith(prefix) && path.split(/[?&]/).some((pair) => pair.split("=")[0] === encoded);
    const disallow = [`Disallow: ${query}${encoded}=`, `Disallow: ${query}*&${encoded}=`];
    return { disallow, cleanParam: `Clean-param: ${encoded} ${prefix}`, covers };
  });
}

/** A line that would cover even one real page is dropped. */
async function robotsAdvice(site: Site): Promise<RobotsAdvice[]> {
  let safe = robotsCandidates(site);
  if (safe.length === 0) return safe;
  for await (const pages of scanWantedQueries(site.id)) {
    const paths = pages.map(({ path }) => publicPath(site, path));
    safe = safe.filter(({ covers }) => !paths.some(covers));
  }
  return safe;
}

/** What would settle for search engines what Clean-up has settled for the sitemap. */
export async function ownerAdvice(site: Site): Promise<Advice[]> {
  const groups = (await cleanupGroups(site)).filter(({ state }) => state === "removed");
  const robots = await robotsAdvice(site);
  const texts: Record<Advice["kind"], string> = {
    canonical: groups.flatMap((group) => tagAdvice(site, group, "canonical")).join("\n\n"),
    noindex: groups.flatMap((group) => tagAdvice(site, group, "noindex")).join("\n\n"),
    disallow: [...new Set(robots.flatMap(({ disallow }) => disallow))].join("\n"),
    "clean-param": [...new Set(robots.map(({ cleanParam }) => cleanParam))].join("\n"),
  };
  return (Object.keys(WORDS) as Advice["kind"][]).flatMap((kind) =>
    texts[kind] ? { kind, ...WORDS[kind], text: texts[kind] } : [],
  );
}
