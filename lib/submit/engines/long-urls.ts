import type { Problem } from "../../base/errors";
import { formatCount, plural, shorten } from "../../base/words";
import type { Site } from "../../sites/site";
import { pathsLongerThan } from "../../store/submit/pages";
import { publicRoot } from "../../urls/scope";
import { ENGINES, type EngineKind } from "./kinds";

/** Counting reads every entry, so each site's answer is kept until its next version. */
const counted = new Map<string, { version: number; found: ReturnType<typeof pathsLongerThan> }>();

/** The published URLs that this engine reports as errors for their length. They stay, because other engines take them. */
export function longUrlWarning(site: Site, kind: EngineKind): Problem | undefined {
  const { longestUrl, label } = ENGINES[kind];
  const version = site.liveVersion;
  if (!longestUrl || version === null) return undefined;
  const longestPath = longestUrl - publicRoot(site.scope).length + site.scope.folder.length;
  const key = `${site.publicId} ${longestPath}`;
  const known = counted.get(key);
  const found = known?.version === version ? known.found : pathsLongerThan(site.id, version, longestPath);
  counted.set(key, { version, found });
  if (!found) return undefined;
  const { count, example } = found;
  return {
    message: `${plural(count, "URL")} in the sitemaps ${count === 1 ? "has" : "have"} more than ${formatCount(longestUrl)} characters, which ${label} reports as an error: ${shorten(example, 60)}`,
    remedy: "Shorten such URLs on the site, or exclude them. Other engines take them as they are.",
  };
}
