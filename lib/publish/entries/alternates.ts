import type { Alternate } from "../../extract/types";
import type { Target } from "../../sitemaps/hreflang";
import { hreflangCode } from "../../sitemaps/languages";
import type { Site } from "../../sites/site";
import { findAlternatePage } from "../../store/publish/pages";
import { crawlUrl, locate, publicUrl } from "../../urls/scope";
import { publicAddress } from "../media/rules";
import { listOf } from "./entries";

interface NamedPage {
  path: string;
  spelling: string | null;
}

/** What is known of the address that `page` names as an alternate. */
export function alternateTarget(site: Site, page: NamedPage, url: string): Target {
  const { scope } = site;
  const location = locate(scope, url);
  if (!location) return { url: publicAddress(scope, url), relation: "other-site" };
  if (location.path === page.path) return { url: publicUrl(scope, page), relation: "self" };
  const target = findAlternatePage(site.id, location.path, crawlUrl(scope, page));
  if (target?.verdict !== "listed") return { url: publicUrl(scope, location), relation: "not-listed" };
  const namesBack =
    target.linksBack ||
    listOf<Alternate>(target.alternates).some(
      (alternate) => locate(scope, alternate.url)?.path === page.path && hreflangCode(alternate.language),
    );
  return { url: publicUrl(scope, target), relation: namesBack ? "mutual" : "one-way" };
}
