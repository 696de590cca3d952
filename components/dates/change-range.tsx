import GetForm from "next/form";
import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Time } from "@/components/admin/time";
import { LIMITS } from "@/lib/base/limits";
import { sitePath } from "@/lib/base/paths";
import { type ChangeQuery, dayRanges, toChangeFilter } from "@/lib/pages/history/change-log";
import type { Site } from "@/lib/sites/site";
import styles from "./dates.module.css";

/** Chooses the days whose changes are shown. It keeps the search and the kind of change. */
export function ChangeRange({ site, query }: { site: Site; query: ChangeQuery }): ReactNode {
  const { from, to, crawl, s, status } = query;
  const { week, month, lastMonth } = dayRanges(site);
  const ranges = {
    "Last 7 days": week,
    "This month": month,
    "Last month": lastMonth,
    "All days": { from: undefined, to: undefined },
  };
  const keptSince = Math.max(site.createdAt, Date.now() - LIMITS.historyKept);
  return (
    <GetForm action={sitePath(site.id, "/changes")} prefetch={false} className={styles.range} aria-label="Days">
      {s && <input type="hidden" name="s" value={s} />}
      {status && <input type="hidden" name="status" value={status} />}
      <label>
        From <input key={from} type="date" name="from" defaultValue={from} />
      </label>
      <label>
        To <input key={to} type="date" name="to" defaultValue={to} />
      </label>
      <button type="submit">Show</button>
      {Object.entries(ranges).map(([label, range]) => (
        <Link
          key={label}
          href={sitePath(site.id, "/changes", { ...range, s, status })}
          aria-current={crawl === undefined && range.from === from && range.to === to ? "true" : undefined}
        >
          {label}
        </Link>
      ))}
      <small>
        {crawl === undefined
          ? `Days are in ${site.settings.general.timeZone}.`
          : "These are the changes that one crawl found."}{" "}
        {(toChangeFilter(site, query).start ?? keptSince) < keptSince && (
          <>
            The record starts on <Time at={keptSince} dateOnly />.
          </>
        )}
      </small>
    </GetForm>
  );
}
