import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Toolbar } from "@/components/admin/panel";
import { ARCHIVE_GROUP } from "@/lib/listing/cleanup";
import { previewArchiveSuggestion } from "@/lib/pages/cleanup/preview";
import { describePreview } from "@/lib/pages/verdicts/preview-words";
import type { Site } from "@/lib/sites/site";
import { decideCleanup } from "./actions";
import { groupPath } from "./links";

/** For a site's first preview. */
export async function ArchiveSuggestion({ site }: { site: Site }): Promise<ReactNode> {
  const preview = await previewArchiveSuggestion(site);
  if (!preview) return null;
  const values = { siteId: site.id, group: ARCHIVE_GROUP };
  return (
    <Notice>
      <p>
        <strong>Exclude later pages of lists, date archives and comment pages?</strong> They only repeat other pages.{" "}
        {describePreview(preview)} <Link href={groupPath(site.id, ARCHIVE_GROUP)}>See which</Link>
      </p>
      <Toolbar>
        <ActionButton action={decideCleanup} values={{ ...values, change: "apply", approval: preview.approval }}>
          Exclude Them
        </ActionButton>
        <ActionButton look="link" action={decideCleanup} values={{ ...values, change: "dismiss" }}>
          No thanks
        </ActionButton>
      </Toolbar>
    </Notice>
  );
}
