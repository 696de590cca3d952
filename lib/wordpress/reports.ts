import * as z from "zod";
import { shorten } from "../base/words";
import { chooseUrls } from "../pages/choices/choices";
import { reportChanges } from "../pipeline/reported-changes";
import { queueDelivery } from "../pipeline/requests";
import type { Site } from "../sites/site";
import { readChoice } from "../store/pages/choices";
import { findPageId } from "../store/pages/pages";
import { isWithdrawn } from "../store/pages/withdrawals";
import { resolveUrl } from "../urls/identity";
import { locate } from "../urls/scope";
import { cleanText } from "../xml/write";
import { PLUGIN } from "./pairing";

export const report = z.object({
  kind: z.enum([
    "changed",
    "withdrawn",
    // The same two, for URLs such as date archives, which count only if a crawl has found them.
    "related",
    "hidden",
    // An editor's choice, with their name in `by`.
    "exclude",
    "include",
    // The plugin asks for a full crawl, or to be sent the files again.
    "everything",
    "files",
  ]),
  url: z.string().default(""),
  by: z.string().default(""),
});
export type Report = z.infer<typeof report>;

function pathOf(site: Site, url: string): string | undefined {
  const address = resolveUrl(url);
  return address && locate(site.scope, address)?.path;
}

async function applyChoice(site: Site, { kind, url, by }: Report): Promise<void> {
  const path = pathOf(site, url);
  // A report can arrive twice.
  if (!path || (readChoice(site.id, path).listing === "exclude") === (kind === "exclude")) return;
  const actor = by ? { id: null, name: `${shorten(cleanText(by), 60)} (WordPress)` } : PLUGIN;
  await chooseUrls(site, { paths: [path] }, { kind: kind === "exclude" ? "exclude" : "reset" }, actor);
}

/** Takes one batch of the plugin's reports. A repeat does no harm. */
export async function applyReports(site: Site, reports: Report[]): Promise<void> {
  const ofKind = (...kinds: Report["kind"][]): Report[] => reports.filter(({ kind }) => kinds.includes(kind));
  const urlsOf = (some: Report[]): string[] => some.map(({ url }) => url);
  const isKnown = ({ url }: Report): boolean => {
    const path = pathOf(site, url);
    return path !== undefined && (findPageId(site.id, path) !== undefined || isWithdrawn(site.id, path));
  };
  const choices = ofKind("exclude", "include");
  // Choices first, so that a post that is published with the box ticked is never listed.
  for (const choice of choices) await applyChoice(site, choice);
  const changed = urlsOf([...ofKind("changed"), ...ofKind("related").filter(isKnown)]);
  const withdrawn = urlsOf([...ofKind("withdrawn"), ...ofKind("hidden").filter(isKnown)]);
  if (changed.length + withdrawn.length > 0) await reportChanges(site, { changed, withdrawn }, PLUGIN);
  if (ofKind("everything").length > 0) await reportChanges(site, { changed: "all" }, PLUGIN);
  if (ofKind("files").length > 0 && site.liveVersion !== null) await queueDelivery(site.id, PLUGIN);
}
