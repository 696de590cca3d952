import * as z from "zod";
import { Link } from "@/components/admin/link";
import { EmptyState } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { FileView, VIEWS } from "@/components/files/file-view";
import { downloadHref } from "@/components/files/links";
import { PreviewNotice } from "@/components/files/preview-notice";
import { sitePath } from "@/lib/base/paths";
import { ensurePreview } from "@/lib/publish/jobs";
import { findFile } from "@/lib/publish/versions/contents";
import { definePage } from "@/lib/web/page";

const HELP =
  "A sitemap or feed, as a readable list and as the source that search engines get. " +
  "In the preview you can exclude an image or a video, or supply a video's details; that applies from the next publication.";

export default definePage({
  permission: "site.view",
  params: z.object({ name: z.string().regex(/^[\w-]+(\.[a-z]+)+$/) }),
  search: z.object({ version: z.int().optional(), view: z.enum(VIEWS).optional() }),
  async render({ site, params: { name }, search: { version, view } }) {
    const preview = version === undefined ? await ensurePreview(site) : undefined;
    const open = findFile(site.id, name, version);
    const download = open && (
      <a data-look="button" href={downloadHref(site.id, name, open.version.number)}>
        Download
      </a>
    );
    return (
      <Screen title={name} help={HELP} actions={download}>
        {preview && <PreviewNotice siteId={site.id} preview={preview} />}
        {open && <FileView site={site} open={open} pinned={version} view={view} />}
        {!open && preview?.state !== "building" && (
          <EmptyState title="There is no such file">
            <p>
              A file with nothing to hold is not published.{" "}
              <Link href={sitePath(site.id, "/sitemaps")}>See the sitemaps</Link>
            </p>
          </EmptyState>
        )}
      </Screen>
    );
  },
});
