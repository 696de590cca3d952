import { plural } from "../../base/words";
import type { Site } from "../../sites/site";
import { scanCanonicalsTo, someIgnoredCanonicals } from "../../store/crawl/results";
import type { Crawl } from "../../store/crawl/types";
import { displayPath } from "../../urls/identity";
import { addNote } from "../notes";
import { homePaths } from "../start/home";

const FEWEST_UNLIKE = 5;
const LATER_PAGE = /^[^?]*\/page\/\d+\/?$|[?&]paged?=\d+/;

const CANONICAL_FAULTS: Record<string, string> = {
  conflicting: "Canonicals that contradict each other",
  unusable: "Canonicals that are not URLs",
  dead: "Canonicals that name a dead page",
  loop: "Canonicals that lead in a circle",
};

async function noteIgnored({ siteId, notes }: Crawl): Promise<void> {
  const pages = await someIgnoredCanonicals(siteId);
  for (const [fault, words] of Object.entries(CANONICAL_FAULTS)) {
    const [first, second] = pages.filter(({ canonicalIgnored }) => canonicalIgnored === fault);
    if (!first) continue;
    const message = `${words} were ignored on ${displayPath(first.path)}${second ? " and elsewhere" : ""}.`;
    addNote(notes, {
      kind: "ignored-canonical",
      message,
      remedy: "Correct them on the site. Site Health lists the pages.",
    });
  }
}

/** A template with a fixed canonical takes a whole site out of search. The home page's own views are not counted. */
async function noteCanonicalsToHome(site: Site, { notes }: Crawl): Promise<void> {
  const homes = homePaths(site);
  const contents = new Set<number>();
  let [count, example] = [0, ""];
  for await (const pages of scanCanonicalsTo(site.id, homes)) {
    for (const { path, contentHash, hasHomeTitle } of pages) {
      if (LATER_PAGE.test(path) || (hasHomeTitle && homes.includes(path.split("?", 1)[0] ?? ""))) continue;
      count++;
      example ||= path;
      if (contents.size < FEWEST_UNLIKE) contents.add(contentHash);
    }
  }
  if (contents.size < FEWEST_UNLIKE) return;
  addNote(notes, {
    kind: "canonical-to-home",
    message: `${plural(count, "page")} with content of their own, such as ${displayPath(example)}, name the home page as canonical, and so are not in the sitemap.`,
    remedy: "This is most likely a mistake in the site's template: each page should name its own URL.",
  });
}

/** Reports the canonicals that look like the site's mistakes. */
export async function noteCanonicals(site: Site, crawl: Crawl): Promise<void> {
  await noteIgnored(crawl);
  await noteCanonicalsToHome(site, crawl);
}
