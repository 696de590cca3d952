import type { ReactNode } from "react";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Time } from "@/components/admin/time";
import { sitePath } from "@/lib/base/paths";
import { SUBJECTS } from "@/lib/base/subjects";
import { isUpdatingCoverage } from "@/lib/coverage/overview";
import { pacificMidnight } from "@/lib/coverage/pacific-time";
import { inspectionsLeft } from "@/lib/coverage/quota";
import { coverageStatusKey, searchConsoleOf } from "@/lib/coverage/search-console";
import type { Site } from "@/lib/sites/site";
import { statusOf } from "@/lib/store/statuses";

function Problem({ site, subject }: { site: Site; subject: "inspection" | "clicks" }): ReactNode {
  const { problem, observedAt } = statusOf(coverageStatusKey(site, subject));
  if (!problem) return null;
  return (
    <Notice tone="warning">
      <p>
        <strong>{SUBJECTS[subject].raised}.</strong> {problem.message} {problem.remedy} Last tried{" "}
        <Time at={observedAt} />.
      </p>
    </Notice>
  );
}

/** Why the figures are not being brought up to date, if they are not. */
export function CoverageNotices({ site }: { site: Site }): ReactNode {
  const engine = searchConsoleOf(site);
  if (!engine) {
    return (
      <Notice tone="warning">
        <p>
          Search Console is off, so these figures are no longer updated.{" "}
          <Link href={sitePath(site.id, "/submit")}>Go to Search Engines</Link>
        </p>
      </Notice>
    );
  }
  return (
    <>
      {isUpdatingCoverage(site.id) && <AutoRefresh />}
      <Problem site={site} subject="inspection" />
      <Problem site={site} subject="clicks" />
      {site.paused && (
        <Notice tone="warning">
          <p>The site is paused, so these figures are not updated by themselves.</p>
        </Notice>
      )}
      {inspectionsLeft(engine.property ?? "", "automatic").day === 0 && (
        <Notice>
          <p>
            Today's automatic inspections for this property are used up. They go on from{" "}
            <Time at={pacificMidnight(Date.now(), 1)} />.
          </p>
        </Notice>
      )}
    </>
  );
}
