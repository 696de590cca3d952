import { hashText } from "../base/hash";
import { READER_VERSION } from "../extract/page";
import { RENDERER_VERSION } from "../inspect/types";
import { withConditions } from "../listing/conditions";
import { ruleSpecs } from "../pages/rules/in-force";
import type { Site } from "../sites/site";
import type { CredentialLevel } from "./client/credentials";

/** The lines that decide what may be fetched. Comments, delays and Sitemap lines don't. */
function robotsRules(robotsTxt: string): string[] {
  const lines = robotsTxt.split(/[\r\n]+/).map((line) => line.replace(/#.*|\s+/g, ""));
  const rules = lines.filter((line) => /^(user-?agent|allow|dis+al+ow)/i.test(line));
  return rules.some((line) => /^dis[a-z]+:./i.test(line)) ? rules : [];
}

export function reachRules(site: Site, credentials: CredentialLevel): number {
  const { render, renderPatterns, renderHosts, dropParameters } = site.settings.crawl;
  const rules = ruleSpecs(site).map(({ pattern, conditions, action }) => [withConditions(pattern, conditions), action]);
  return hashText(
    JSON.stringify([
      // Another reader finds other links.
      READER_VERSION,
      site.scope.folder,
      site.settings.general.publicUrl,
      robotsRules(site.robotsTxt),
      rules.some(([, action]) => action === "skip") && rules,
      render !== "off" && [render, renderPatterns, renderHosts, RENDERER_VERSION],
      dropParameters,
      ...(credentials === "none" ? [] : [credentials]),
    ]),
  );
}
