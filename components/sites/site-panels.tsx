import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { Link } from "@/components/admin/link";
import { Facts, Figures, Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { sitePath } from "@/lib/base/paths";
import { formatCount } from "@/lib/base/words";
import { deliveryState } from "@/lib/deliver/state";
import { type Reason, VERDICTS } from "@/lib/listing/reasons";
import { hasNews, nextRun } from "@/lib/pipeline/schedule";
import { describeSchedule } from "@/lib/settings/cron";
import { isAdopted } from "@/lib/sites/register";
import type { Site } from "@/lib/sites/site";
import { reasonToWait } from "@/lib/status/publishing";
import { groupCounts, verdictCounts } from "@/lib/store/pages/counts";
import { displayPath } from "@/lib/urls/identity";

const GROUPS = {
  listed: "In sitemap",
  excluded: "Excluded",
  waiting: "Awaiting review",
  unchecked: "Not checked yet",
  "non-indexable": "Non-indexable",
  error: "Errors",
};

export function UrlsPanel({ siteId }: { siteId: number }): ReactNode {
  const counts = groupCounts(siteId);
  const groups = (Object.keys(GROUPS) as (keyof typeof GROUPS)[]).filter(
    (group) => (group !== "waiting" && group !== "unchecked") || counts[group],
  );
  const reasons = Object.entries(verdictCounts(siteId))
    .filter(([verdict, count]) => verdict !== "listed" && count > 0)
    .sort(([, a], [, b]) => b - a);
  if (counts.all === (verdictCounts(siteId).unchecked ?? 0)) {
    return (
      <Panel title="URLs">
        <p>When the first crawl ends, this shows how many URLs are in the sitemap, and why the others are not.</p>
      </Panel>
    );
  }
  return (
    <Panel title="URLs" aside={<Link href={sitePath(siteId, "/urls")}>Review all {formatCount(counts.all)}</Link>}>
      <Figures
        items={groups.map((group) => ({
          label: GROUPS[group],
          value: counts[group],
          href: sitePath(siteId, "/urls", { status: group }),
        }))}
      />
      <Facts
        items={Object.fromEntries(
          reasons.map(([reason, count]) => {
            const { label, sentence } = VERDICTS[reason as Reason];
            const link = (
              <Link key={reason} href={sitePath(siteId, "/urls", { reason })} title={sentence}>
                {formatCount(count)}
                <span className="visually-hidden">: {label}</span>
              </Link>
            );
            return [label, link];
          }),
        )}
      />
    </Panel>
  );
}

const PUBLISHING = {
  first: "The first time, by an editor",
  restored: "By an editor, since a version was restored",
  chosen: "By an editor",
  automatic: "Automatically, after each crawl",
};

export function AboutPanel({ site }: { site: Site }): ReactNode {
  const { schedule, general } = site.settings;
  const next = nextRun(site);
  const adopted = isAdopted(site.id);
  const zone = schedule.frequency === "off" || schedule.frequency === "hourly" ? "" : ` (${general.timeZone})`;
  const checksNews = next !== undefined && schedule.newsMinutes > 0 && hasNews(site);
  return (
    <Panel title="This site">
      <Facts
        items={{
          URL: <ExternalLink href={site.url}>{displayPath(site.url)}</ExternalLink>,
          "Published as": general.publicUrl !== "" && <ExternalLink href={general.publicUrl} />,
          Schedule: adopted
            ? describeSchedule(schedule) + zone
            : "Off: the command line added this site. Publish it here, or save its schedule, to turn that on.",
          "Next run": next !== undefined && <Time at={next} />,
          "News check": checksNews && `Every ${schedule.newsMinutes} minutes`,
          Publishing: adopted && PUBLISHING[reasonToWait(site) ?? "automatic"],
          Delivery: <Link href={sitePath(site.id, "/delivery")}>{deliveryState(site).label}</Link>,
        }}
      />
    </Panel>
  );
}
