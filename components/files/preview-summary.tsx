import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Badge, Columns, Facts, Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { RobotsLines } from "@/components/delivery/robots-lines";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { formatCount } from "@/lib/base/words";
import { describeDifference } from "@/lib/publish/finish";
import { compareWithOwnSitemap } from "@/lib/publish/versions/compare";
import { draftVersion, liveVersion, type Version } from "@/lib/store/publish/versions";
import { currentScreen } from "@/lib/web/screen";
import { DifferenceFigures, OwnSitemapPanel } from "./difference";
import { FileTable } from "./file-table";
import { OmissionLinks } from "./omission-links";

function LivePanel({ live, upToDate }: { live: Version; upToDate: boolean }): ReactNode {
  const editor = can(currentScreen().user, "site.publish");
  return (
    <Panel title={`Version ${live.number} is published`} aside={upToDate && <Badge tone="success">Up to date</Badge>}>
      <Facts
        items={{
          Published: (
            <>
              <Time at={live.createdAt} /> by {live.actorName}
            </>
          ),
          URLs: formatCount(live.count),
          "What changed": (
            <Link href={sitePath(live.siteId, `/versions/${live.number}`)}>
              {describeDifference(live.difference) || "No URL or lastmod"}
            </Link>
          ),
          Next: editor && (
            <>
              <Link href={sitePath(live.siteId, "/delivery")}>Check the delivery</Link>, then{" "}
              <Link href={sitePath(live.siteId, "/submit")}>submit to search engines</Link>
            </>
          ),
        }}
      />
    </Panel>
  );
}

/** The draft beside the live version, then the files that publishing would give. */
export async function PreviewSummary({ siteId, upToDate }: { siteId: number; upToDate: boolean }): Promise<ReactNode> {
  const draft = draftVersion(siteId);
  const live = liveVersion(siteId);
  const shown = draft ?? live;
  if (!shown) return null;
  const own = live ? undefined : await compareWithOwnSitemap(siteId, shown.count);
  return (
    <>
      <Columns>
        {live && <LivePanel live={live} upToDate={upToDate} />}
        {draft && (
          <Panel
            title={live ? "After publishing" : "The first publication"}
            aside={<Badge tone="warning">Not published yet</Badge>}
          >
            <DifferenceFigures version={draft} />
          </Panel>
        )}
        {own && <OwnSitemapPanel siteId={siteId} own={own} />}
      </Columns>
      {shown.count > 0 && (
        <>
          <h2>{draft ? "To be published" : "Published sitemaps and feeds"}</h2>
          <OmissionLinks siteId={siteId} />
          <FileTable version={shown} from={draft && live?.number} preview />
        </>
      )}
      {live && can(currentScreen().user, "site.publish") && (
        <Panel title="For the site's robots.txt">
          <RobotsLines siteId={siteId} />
        </Panel>
      )}
    </>
  );
}
