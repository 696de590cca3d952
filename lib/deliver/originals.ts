import { posix } from "node:path";
import { GENERATOR_MARK } from "../base/version";
import { findReplacedFile, replacedFiles } from "../store/deliver/replaced-files";
import type { Upload } from "./targets/target";

/** With no charset, since the site's own file may be in any. */
const CONTENT_TYPES: Record<string, string> = {
  ".xml": "application/xml",
  ".html": "text/html",
  ".gz": "application/gzip",
};

/** The site's own file that one of Mapwright's last replaced. An edited copy of Mapwright's own file is not one. */
export async function originalOf(siteId: number, name: string): Promise<Upload | undefined> {
  for (const copy of await replacedFiles(siteId)) {
    const found = copy.name === name && (await findReplacedFile(siteId, copy.id));
    const body = found && Buffer.from(found.body);
    if (body && !body.includes(GENERATOR_MARK))
      return { name, contentType: CONTENT_TYPES[posix.extname(name)] ?? "text/plain", read: () => body };
  }
  return undefined;
}
