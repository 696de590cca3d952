import type { Alternate } from "../extract/types";
import { hreflangCode } from "./languages";
import type { Omission, OmissionReason, Selection } from "./omissions";
import type { AlternateLink } from "./urlset";

/** Where an alternate leads, by its public address. */
export interface Target {
  url: string;
  relation: "self" | "mutual" | "one-way" | "not-listed" | "other-site";
}

/** The alternates that a page's sitemap entry gets, and what is wrong with those that the page declares. */
export function selectAlternates(
  page: { url: string; language: string },
  declared: Alternate[],
  targetOf: (url: string) => Target,
): Selection<AlternateLink> {
  const links = new Map<string, string>();
  const omitted = new Map<string, Omission>();
  const report = (reason: OmissionReason, url: string, detail: string): void => {
    omitted.set(`${reason} ${url} ${detail}`, { kind: "hreflang", reason, url, detail });
  };
  const targets = declared.map(({ language, url }) => ({ language, ...targetOf(url) }));
  // The page's word on itself outranks another address given for the same language.
  targets.sort((a, b) => Number(b.relation === "self") - Number(a.relation === "self"));
  for (const { language, url, relation } of targets) {
    const code = hreflangCode(language);
    if (!code) report("bad-code", url, language);
    else if (relation === "not-listed") report("not-listed", url, code);
    else if ((links.get(code) ?? url) !== url) report("code-twice", url, code);
    else {
      links.set(code, url);
      if (relation === "one-way") report("one-way", url, code);
    }
  }
  if (links.size > 0 && ![...links.values()].includes(page.url)) {
    const own = hreflangCode(page.language) ?? hreflangCode(page.language.split("-")[0] ?? "");
    if (own && !links.has(own)) links.set(own, page.url);
    else report("no-self", page.url, page.language);
  }
  return { listed: [...links].sort(([a], [b]) => (a < b ? -1 : 1)), omitted: [...omitted.values()] };
}
