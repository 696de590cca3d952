import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Notice } from "@/components/admin/notice";
import { Badge } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { Time } from "@/components/admin/time";
import { CompareForm } from "@/components/files/compare-form";
import { HeldNotice } from "@/components/files/held-notice";
import { compareHref } from "@/components/files/links";
import { RestoreButton, versionCause } from "@/components/files/version-labels";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { formatCount } from "@/lib/base/words";
import { restoreJob } from "@/lib/jobs/kinds";
import { lastFinishedJob } from "@/lib/jobs/status";
import { describeDifference } from "@/lib/publish/finish";
import { isActive } from "@/lib/publish/jobs";
import { pageOf } from "@/lib/publish/versions/contents";
import { KEPT } from "@/lib/publish/versions/prune";
import { publishedVersions, type Version } from "@/lib/store/publish/versions";
import type { Href } from "@/lib/web/href";
import { definePage } from "@/lib/web/page";

const HELP =
  `Every publication is a numbered version. The last ${KEPT.latest}, and each day's last for ${KEPT.days} days, can be compared or restored. ` +
  "Restoring publishes an earlier version again, and pauses automatic publishing until an editor resumes it.";

export default definePage({
  permission: "site.view",
  render({ user, site, list }) {
    const restoring = isActive(site.id, restoreJob);
    const versions = publishedVersions(site.id);
    const [live, previous] = versions;
    const lastRestore = lastFinishedJob(site.id, restoreJob);
    const problem = (lastRestore?.finishedAt ?? 0) > (live?.createdAt ?? 0) && lastRestore?.problem;
    const href = ({ number }: Version): Href => sitePath(site.id, `/versions/${number}`);
    const columns: Column<Version>[] = [
      {
        key: "number",
        label: "Version",
        cell: (version) => (
          <>
            <Link href={href(version)}>Version {version.number}</Link>{" "}
            {version === live && <Badge tone="info">Current</Badge>}
          </>
        ),
      },
      { key: "cause", label: "What happened", cell: versionCause },
      { key: "count", label: "URLs", numeric: true, cell: (version) => formatCount(version.count) },
      {
        key: "difference",
        label: "Since the version before",
        cell: (version) => describeDifference(version.difference) || "No URL or lastmod",
      },
      { key: "actor", label: "By", cell: (version) => version.actorName },
      { key: "at", label: "When", cell: (version) => <Time at={version.createdAt} /> },
    ];
    return (
      <Screen title="Versions" help={HELP} columns={columns}>
        <HeldNotice siteId={site.id} />
        {restoring && (
          <Notice>
            <p>Restoring…</p>
            <AutoRefresh every={700} />
          </Notice>
        )}
        {problem && !restoring && <Notice problem={problem} />}
        <ListTable
          label="Versions"
          columns={columns}
          {...pageOf(versions, list)}
          rowId={(version) => version.number}
          toolbar={
            live &&
            previous && <CompareForm siteId={site.id} versions={versions} from={previous.number} to={live.number} />
          }
          rowActions={(version) => (
            <>
              <Link href={href(version)}>View</Link>
              {live && version !== live && (
                <Link href={compareHref(site.id, version.number, live.number)}>Compare with current</Link>
              )}
              {version !== live && can(user, "versions.restore") && <RestoreButton version={version} />}
            </>
          )}
          empty={
            <>
              Nothing has been published yet. <Link href={sitePath(site.id, "/sitemaps")}>Go to Sitemaps</Link>
            </>
          }
        />
      </Screen>
    );
  },
});
