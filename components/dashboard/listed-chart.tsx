import type { ReactNode } from "react";
import { listedHistory } from "@/lib/activity/listed-history";
import { formatCount, plural } from "@/lib/base/words";
import styles from "./dashboard.module.css";

const DAYS = 90;
const dayName = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" }).format;

/** A round number at or above `most`, whose half is whole. */
function scaleTop(most: number): number {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(most / 2)));
  return Math.max(1, Math.ceil(most / step)) * step;
}

/** A line for the eye, with the same figures as a sentence and a table. */
export function ListedChart({ siteIds }: { siteIds: number[] }): ReactNode {
  const history = listedHistory(siteIds, DAYS);
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last) return null;
  const top = scaleTop(Math.max(...history.map(({ count }) => count)));
  const y = (count: number): string => (100 - (100 * count) / top).toFixed(2);
  const x = (day: number): string => ((100 * (day - first.day)) / (last.day - first.day)).toFixed(2);
  const points =
    first === last
      ? [`0,${y(last.count)}`, `100,${y(last.count)}`]
      : history.map(({ day, count }) => `${x(day)},${y(count)}`);
  const now = `${plural(last.count, "URL")} listed now`;
  const summary =
    first === last
      ? `${now}. The line grows by a point each day.`
      : `${now}, from ${formatCount(first.count)} on ${dayName(first.day)}.`;
  return (
    <>
      <p>{summary}</p>
      <div className={styles.chart}>
        <div className={styles.scale} aria-hidden="true">
          {[top, top / 2, 0].map((mark) => (
            <span key={mark}>{formatCount(mark)}</span>
          ))}
        </div>
        <svg
          role="img"
          aria-label={`Chart of listed URLs by day. ${summary}`}
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
        >
          <polygon className={styles.area} points={`0,100 ${points.join(" ")} 100,100`} />
          <path className={styles.grid} d="M0 0H100M0 50H100M0 100H100" vectorEffect="non-scaling-stroke" />
          <polyline className={styles.line} points={points.join(" ")} vectorEffect="non-scaling-stroke" />
          <path className={styles.point} d={`M${points.at(-1)}h0.001`} vectorEffect="non-scaling-stroke" />
        </svg>
        <div className={styles.days} aria-hidden="true">
          <span>{first !== last && dayName(first.day)}</span>
          <span>Today</span>
        </div>
      </div>
      <details>
        <summary>Show as a table</summary>
        <table>
          <thead>
            <tr>
              <th scope="col">Day (UTC)</th>
              <th scope="col">Listed URLs</th>
            </tr>
          </thead>
          <tbody>
            {history.toReversed().map(({ day, count }) => (
              <tr key={day}>
                <td>{dayName(day)}</td>
                <td>{formatCount(count)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
}
