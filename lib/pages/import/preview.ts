import { createHash } from "node:crypto";
import type { Verdict } from "../../listing/reasons";
import { judge, NO_RESPONSE } from "../../listing/verdict";
import type { Site } from "../../sites/site";
import { readChoice } from "../../store/pages/choices";
import type { VerdictCounts } from "../../store/pages/counts";
import type { UrlImport } from "../../store/pages/imports";
import { findPageId } from "../../store/pages/pages";
import { letOthersIn } from "../../store/transaction";
import { normalizePath } from "../../urls/identity";
import { clicksOfSelection } from "../choices/clicks";
import { listingPolicy } from "../rules/in-force";
import { type Preview, previewChange } from "../verdicts/preview";
import { takenPaths } from "./imports";

export interface ImportOutcome extends Preview {
  /** The new URLs that would be added and yet stay out of the sitemap, by reason. */
  staysOut: VerdictCounts;
}

const BATCH = 1000;

/** The verdict that each path would get on being added, for those that the site does not have yet. */
async function* verdictsOfNew(site: Site, paths: string[]): AsyncGenerator<Verdict[]> {
  const policy = listingPolicy(site);
  for (let at = 0; at < paths.length; at += BATCH) {
    const started = performance.now();
    const unknown = paths.slice(at, at + BATCH).filter((path) => findPageId(site.id, path) === undefined);
    yield unknown.map(
      (path) =>
        judge({ ...NO_RESPONSE, path, choice: readChoice(site.id, path).listing, approved: true }, policy).verdict,
    );
    await letOthersIn(started);
  }
}

/** What an import would do to the site as it is now. */
export async function previewImport(
  site: Site,
  { id, purpose }: Pick<UrlImport, "id" | "purpose">,
): Promise<ImportOutcome> {
  const taken = await takenPaths(site.id, id);
  if (purpose === "exclude") {
    // The list may name URLs with clicks that no crawl has met.
    const clicked = await clicksOfSelection(site.id, { paths: taken });
    const preview = await previewChange(site, { choice: { paths: taken, listing: "exclude" } });
    return { ...preview, clicked, staysOut: {} };
  }
  const paths = taken.map((spelling) => normalizePath(spelling));
  const counts: VerdictCounts = {};
  const hash = createHash("sha256");
  for await (const verdicts of verdictsOfNew(site, paths)) {
    hash.update(verdicts.join());
    for (const verdict of verdicts) counts[verdict] = (counts[verdict] ?? 0) + 1;
  }
  const { unchecked = 0, ...staysOut } = counts;
  const preview = await previewChange(site, { choice: { paths, approved: 1 } }, { shown: hash.digest("hex") });
  return { ...preview, fetched: preview.fetched + unchecked, staysOut };
}
