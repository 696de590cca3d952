import type { Site } from "../../sites/site";
import type { FileRecord } from "../../store/publish/files";
import { memberIds } from "../files/series-files";
import { fileRecords } from "./versions";

/** The published sitemap that lists a page: an XML one, or with those turned off, a text one. */
export function sitemapHolding({ id, liveVersion }: Site, pageId: number): FileRecord | undefined {
  const files = fileRecords(id, liveVersion ?? 0);
  const kind = files.some((file) => file.kind === "index") ? "pages" : "text";
  return files.find((file) => file.kind === kind && memberIds(file).includes(pageId));
}
