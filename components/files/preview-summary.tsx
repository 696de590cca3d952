import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Badge, Columns, Facts, Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { RobotsLines } from "@/components/delivery/robots-lines";
import { sitePath } from "@/lib/base/paths";
import { formatCount } from "@/lib/base/words";
import { describeDifference } from "@/lib/publish/finish";
import { compareWithOwnSitemap } from "@/lib/publish/versions/compare";
import { draftVersion, liveVersion, type Version } from "@/lib/store/publish/versions";
import { DifferenceFigures, OwnSitemapPanel } from "./difference";
import { FileTable } from "./file-table";
import { LeftOutLinks } from "./left-out-link";

function LivePanel({ live, upToDate }: { live: Version; upToDate: boolean }): ReactNode {
  return (
    <Panel title={`Version ${live.number} is live`} aside={upToDate && <Badge tone="success">Up to date</Badge>}>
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
              {describeDifference(live.difference) || "No URL or date"}
            </Link>
          ),
          Next: (
            <>
              <Link href={sitePath(live.siteId, "/delivery")}>Check the delivery</Link>, then{" "}
              <Link href={sitePath(live.siteId, "/submit")}>tell search engines</Link>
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
        {draft && (
          <Panel
            title={live ? "What publishing would change" : "The first publication"}
            aside={<Badge tone="warning">Not published yet</Badge>}
          >
            <DifferenceFigures version={draft} />
          </Panel>
        )}
        {live && <LivePanel live={live} upToDate={upToDate} />}
        {own && <OwnSitemapPanel siteId={siteId} own={own} />}
      </Columns>
      {shown.count > 0 && (
        <>
          <h2>{draft ? "Files to be published" : "Live files"}</h2>
          <LeftOutLinks siteId={siteId} />
          <FileTable version={shown} from={draft && live?.number} preview />
        </>
      )}
      {live && (
        <Panel title="For the site's robots.txt">
          <RobotsLines siteId={siteId} />
        </Panel>
      )}
    </>
  );
}
