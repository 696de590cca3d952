import type { InspectionTask } from "../../inspect/types";
import { listingPolicy } from "../../pages/rules/in-force";
import { knownPage, scatteredUncheckedPaths } from "../../store/crawl/frontier";
import type { Crawl } from "../../store/crawl/types";
import type { Start } from "../start/start";
import { screen } from "./screen";

/** Enough to leave some that may be fetched, on a site that forbids most. */
const CANDIDATES = 200;

/** Pages from all over the site that a full crawl has yet to fetch. */
export function pagesLeft({ site, robots, credentials }: Start, crawl: Crawl): InspectionTask[] {
  const client = { isSignedIn: credentials !== "none" };
  const context = { site, policy: listingPolicy(site, robots), client, answers: new Map() };
  return scatteredUncheckedPaths(crawl, CANDIDATES).flatMap((path) => {
    const page = knownPage(site.id, path);
    return page && !screen(page, context) ? { path, spelling: page.spelling, keepText: false } : [];
  });
}
