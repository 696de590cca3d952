import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { ExternalLink } from "@/components/admin/external";
import { Facts, Panel, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { can } from "@/lib/auth/permissions";
import { plural } from "@/lib/base/words";
import { inspectionsLeftToday } from "@/lib/coverage/inspect";
import { searchConsoleOf } from "@/lib/coverage/search-console";
import type { Site } from "@/lib/sites/site";
import { type IndexVerdict, urlCoverage } from "@/lib/store/coverage/urls";
import type { PageAddress } from "@/lib/store/submit/pages";
import { crawlUrl } from "@/lib/urls/scope";
import { currentScreen } from "@/lib/web/screen";
import { inspectUrl } from "./actions";
import { formatDay } from "./basis";
import { IndexBadge } from "./index-badge";

/** "BLOCKED_BY_META_TAG" is "Blocked by meta tag". */
function inWords(code: string | undefined): string | undefined {
  if (!code || code.endsWith("_UNSPECIFIED")) return undefined;
  return code.charAt(0) + code.slice(1).toLowerCase().replace("robots_txt", "robots.txt").replaceAll("_", " ");
}

function indexFacts({ reason, crawledAt, canonical, inspectedAt, answer }: IndexVerdict): Record<string, ReactNode> {
  return {
    "In Google's words": reason,
    "Last crawled": <Time at={crawledAt} fallback="Never" />,
    Fetch: inWords(answer.pageFetchState),
    "robots.txt": inWords(answer.robotsTxtState),
    Indexing: inWords(answer.indexingState),
    "Google's canonical": canonical && <ExternalLink href={canonical} />,
    "The page's canonical": answer.userCanonical && <ExternalLink href={answer.userCanonical} />,
    Inspected: <Time at={inspectedAt} />,
  };
}

/** What Google says of any URL of the site, with a button that asks again. Nothing for a site that never had Search Console. */
export function Inspection({ site, page }: { site: Site; page: PageAddress }): ReactNode {
  const { index, traffic } = urlCoverage(site.id, page.path);
  const left = inspectionsLeftToday(site);
  if (left === undefined && !index && !traffic) return null;
  return (
    <Panel title={searchConsoleOf(site)?.standIn ? "In Google (sample data)" : "In Google"}>
      <Facts
        items={{
          Verdict: <IndexBadge state={index?.state ?? null} />,
          ...(index && indexFacts(index)),
          "In search results":
            traffic &&
            `${plural(traffic.clicks, "click")} and ${plural(traffic.impressions, "impression")}, from ${formatDay(traffic.from)} to ${formatDay(traffic.to)}`,
        }}
      />
      {left !== undefined && can(currentScreen().user, "site.submit") && (
        <Toolbar>
          <ActionButton
            action={inspectUrl}
            values={{ siteId: site.id, url: crawlUrl(site.scope, page) }}
            disabled={left === 0}
          >
            Inspect in Google
          </ActionButton>
          <small>It only reports, and requests no indexing. {plural(left, "inspection")} left today.</small>
        </Toolbar>
      )}
    </Panel>
  );
}
