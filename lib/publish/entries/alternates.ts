import type { Alternate } from "../../extract/types";
import type { Target } from "../../sitemaps/hreflang";
import { hreflangCode } from "../../sitemaps/languages";
import type { Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { crawlUrl, locate, publicUrl } from "../../urls/scope";
import { publicAddress } from "../media/rules";
import { listOf } from "./entries";

interface NamedPage {
  path: string;
  spelling: string | null;
}

interface TargetRow extends NamedPage {
  verdict: string;
  /** Left unread when the address is in it exactly as expected, which is usual and saves parsing. */
  alternates: string | null;
  namesExactly: number | null;
}

const TARGET = `
  SELECT path, spelling, verdict, instr(alternates, @url) AS namesExactly,
    iif(instr(alternates, @url), NULL, alternates) AS alternates
  FROM Page LEFT JOIN Content ON pageId = id WHERE siteId = @siteId AND path = @path`;

/** What is known of the address that `page` names as an alternate. */
export function alternateTarget(site: Site, page: NamedPage, url: string): Target {
  const { scope } = site;
  const location = locate(scope, url);
  if (!location) return { url: publicAddress(scope, url), standing: "other-site" };
  if (location.path === page.path) return { url: publicUrl(scope, page), standing: "self" };
  const own = JSON.stringify(crawlUrl(scope, page));
  const target = sql<TargetRow>(TARGET).get({ siteId: site.id, path: location.path, url: own });
  if (target?.verdict !== "listed") return { url: publicUrl(scope, location), standing: "not-listed" };
  const namesBack =
    target.namesExactly ||
    listOf<Alternate>(target.alternates).some(
      (alternate) => locate(scope, alternate.url)?.path === page.path && hreflangCode(alternate.language),
    );
  return { url: publicUrl(scope, target), standing: namesBack ? "mutual" : "one-way" };
}
