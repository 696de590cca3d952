import { KIB } from "../../base/limits";
import { stylesheetLine } from "../../sitemaps/stylesheet";
import { SITEMAP_LIMIT } from "../../sitemaps/urlset";
import type { Site } from "../../sites/site";
import { findDelivery } from "../../store/deliver/deliveries";
import { type FileRecord, filesOfVersion } from "../../store/publish/files";

/** More than a stylesheet and the markup around a file's entries take together. */
const ROOM = 4 * KIB;

/**
 * Whether browsers may use a stylesheet where the site's files are served. One that is refused leaves the text run
 * together, which is worse than the tree that a browser draws for a file with none. Until the files themselves have
 * been seen, the home page speaks for its host.
 */
export function allowsStylesheet({ id, advertised, settings, overrides }: Site): boolean {
  if (overrides.noStylesheet) return false;
  const home: { blocksStylesheet?: boolean } = JSON.parse(advertised);
  const seen = findDelivery(id)?.verification?.blocksStylesheet;
  return !(seen ?? (settings.files.baseUrl === "" && home.blocksStylesheet));
}

/** Empty for a file that gets none. A file at the size limit goes without, so that no URL has to move for it. */
export function stylesheetFor({ kind, used }: Pick<FileRecord, "kind" | "used">, allowed: boolean): string {
  return allowed && used + ROOM <= SITEMAP_LIMIT.bytes ? stylesheetLine(kind) : "";
}

function isStyled({ hash, contentHash }: Pick<FileRecord, "hash" | "contentHash">): boolean {
  return hash !== contentHash;
}

export function needsRestyling(file: FileRecord, allowed: boolean): boolean {
  return isStyled(file) !== (stylesheetFor(file, allowed) !== "");
}

/** Whether the live files have to be written again without it. */
export function hasBlockedStylesheet(site: Site): boolean {
  return !allowsStylesheet(site) && filesOfVersion(site.id, site.liveVersion ?? 0).some(isStyled);
}
