import { setImmediate as nextTurn } from "node:timers/promises";
import { LIMITS } from "../../base/limits";
import { shorten } from "../../base/words";
import type { Site } from "../../sites/site";
import { readChoice } from "../../store/pages/choices";
import type { ImportPurpose, RefusedLine } from "../../store/pages/imports";
import { countPages, findPageId } from "../../store/pages/pages";
import { pageToJudge } from "../../store/pages/verdicts";
import { URL_LIMIT } from "../add";
import { NOT_A_PAGE, parseTypedUrl } from "../input/typed-url";
import type { Item } from "./addresses";
import type { Encoding } from "./encoding";
import { readList } from "./read-list";
import { unreadable } from "./sheet";

export interface Review {
  /** Paths: to add, as the list spelled them; to exclude, as they are stored. */
  taken: string[];
  refused: RefusedLine[];
  /** How many of those taken no crawl has found yet. */
  unknown: number;
}

const ITEMS_A_TURN = 1000;

/**
 * The page that an editor means by a path: the one with or without a final slash, if the site has only that, or if this
 * one merely redirects to it, names it as canonical or copies it.
 */
function pageMeant(siteId: number, path: string): string {
  const other = path.replace(/\/?(?=\?|$)/, (slash) => (slash ? "" : "/"));
  if (findPageId(siteId, other) === undefined) return path;
  const page = pageToJudge(siteId, path);
  if (!page) return other;
  const leadsTo = [page.redirectTo, page.canonical, page.verdict === "duplicate" && page.evidence];
  return page.verdict !== "listed" && leadsTo.includes(other) ? other : path;
}

function refusalFor(
  site: Site,
  purpose: ImportPurpose,
  text: string,
  path: string,
  known: boolean,
): string | undefined {
  const excluded = readChoice(site.id, path).listing === "exclude";
  if (purpose === "exclude" && excluded) return "It is excluded already.";
  if (excluded) return "An editor excluded it. Include it again under All URLs.";
  if (known) return purpose === "add" ? "It is known already." : undefined;
  if (text.includes("*")) return "This looks like a pattern. Add it as a rule instead.";
  // File names often hold spaces; anywhere else, one more likely starts a remark.
  if (/\s/.test(text) && !/\.\w{2,5}$/.test(text))
    return "It holds a space. If that is part of the URL, write it as %20.";
  if (text.includes("\ufffd")) return "Some of its letters were lost when the file was saved. Save it as UTF-8.";
  return undefined;
}

/** Reads a list, and accounts for every line of it that holds anything. It changes nothing. */
export async function reviewList(
  site: Site,
  purpose: ImportPurpose,
  bytes: Buffer,
  encoding?: Encoding,
): Promise<Review> {
  const isKnownPage = (text: string): boolean => {
    const typed = parseTypedUrl(site.scope, text);
    return typed.kind === "page" && findPageId(site.id, typed.path) !== undefined;
  };
  const review: Review = { taken: [], refused: [], unknown: 0 };
  const firstPlaces = new Map<string, string>();
  const room = LIMITS.urlsPerSite - countPages(site.id);
  const take = ({ place, text }: Item): string | undefined => {
    // macOS may store an accent apart from its letter, which few sites do.
    const composed = text.normalize();
    const typed = parseTypedUrl(site.scope, composed === text || isKnownPage(text) ? text : composed);
    if (typed.kind !== "page") return NOT_A_PAGE[typed.kind];
    const path = purpose === "exclude" ? pageMeant(site.id, typed.path) : typed.path;
    const earlier = firstPlaces.get(path);
    if (earlier) return `It repeats ${earlier.replace(/^(?:Line|Row|Entry) /, (word) => word.toLowerCase())}.`;
    const known = findPageId(site.id, path) !== undefined;
    const refusal = refusalFor(site, purpose, text, path, known);
    if (refusal) return refusal;
    if (purpose === "add" && review.unknown >= room) return URL_LIMIT.message;
    firstPlaces.set(path, place);
    review.taken.push(purpose === "add" ? typed.spelling : path);
    if (!known) review.unknown++;
    return undefined;
  };
  let count = 0;
  for (const item of await readList(bytes, site.scope, isKnownPage, encoding)) {
    const refusal = item.refusal ?? take(item);
    if (refusal) review.refused.push({ place: item.place, text: shorten(item.text, 300), refusal });
    if (++count % ITEMS_A_TURN === 0) await nextTurn();
    if (count > LIMITS.urlsPerSite) throw unreadable("The list has more lines than a site can have URLs.", "Split it.");
  }
  if (count === 0) throw unreadable("There are no URLs in that list.", "Give one URL a line, or a column of them.");
  return review;
}
