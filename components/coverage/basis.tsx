import type { ReactNode } from "react";
import { Notice } from "@/components/admin/notice";
import { Time } from "@/components/admin/time";
import { DAY } from "@/lib/base/clock";
import { CLICK_DAYS } from "@/lib/coverage/clicks";
import { searchConsoleOf } from "@/lib/coverage/search-console";
import type { Site } from "@/lib/sites/site";
import { siteCoverage } from "@/lib/store/coverage/sites";
import type { Age } from "@/lib/store/coverage/summary";

/** When some verdicts were given. */
export function InspectedWhen({ oldest, newest }: Age): ReactNode {
  if (oldest === null || newest === null) return "—";
  if (newest - oldest < DAY) return <Time at={oldest} dateOnly />;
  return (
    <>
      <Time at={oldest} dateOnly /> to <Time at={newest} dateOnly />
    </>
  );
}

const dayName = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" }).format;

/** One of Search Console's days, which is the same in every user's zone. */
export function formatDay(day: string): string {
  return dayName(Date.parse(day));
}

export function ClicksPeriod({ siteId }: { siteId: number }): ReactNode {
  const { clicksAt, clicksFrom, clicksTo } = siteCoverage(siteId);
  if (!clicksFrom || !clicksTo) return "Clicks have not been fetched yet.";
  return (
    <>
      Clicks are for the {CLICK_DAYS} days from {formatDay(clicksFrom)} to {formatDay(clicksTo)}, fetched{" "}
      <Time at={clicksAt} />.
    </>
  );
}

export function SampleDataNotice({ site }: { site: Site }): ReactNode {
  if (!searchConsoleOf(site)?.standIn) return null;
  return (
    <Notice>
      <p>
        <strong>Sample data.</strong> Google's verdicts and clicks are made up by a stand-in on this computer.
      </p>
    </Notice>
  );
}
