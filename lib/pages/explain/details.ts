import { AppError } from "../../base/errors";
import type { Site } from "../../sites/site";
import { findPageFacts, type PageFacts } from "../../store/pages/details";
import { readRows, type UrlRow } from "../../store/pages/list/rows";
import { findPageId } from "../../store/pages/pages";

const SOURCES_SHOWN = 100;

/** All that a URL's own screen shows. `linkedFrom` holds some of the pages that link to it. */
export function pageDetails(site: Site, pageId: number): { page: UrlRow; facts: PageFacts; linkedFrom: UrlRow[] } {
  const found = findPageFacts(site.id, pageId);
  const [page] = found ? readRows([pageId]) : [];
  if (!found || !page) {
    throw new AppError("no-such-page", { message: "That URL is no longer here.", remedy: "Pick one from the list." });
  }
  return { page, facts: found.facts, linkedFrom: readRows([...found.linkedFrom.subarray(0, SOURCES_SHOWN)]) };
}

/** Known pages whose addresses differ from `path` only by a final slash, capitals or its parameters. */
export function similarUrls(siteId: number, path: string): UrlRow[] {
  const bare = path.replace(/\?.*/, "");
  const lower = bare.replace(/%..|[A-Z]/g, (piece) => (piece.length > 1 ? piece : piece.toLowerCase()));
  const stems = [bare, lower].map((form) => form.replace(/\/(?:index\.\w+)?$/, ""));
  const forms = new Set(stems.flatMap((stem) => [stem, `${stem}/`, `${stem}.html`, `${stem}/index.html`]));
  forms.delete(path);
  return readRows([...forms].flatMap((form) => findPageId(siteId, form) ?? []));
}
