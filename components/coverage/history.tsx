import type { ReactNode } from "react";
import { Panel } from "@/components/admin/panel";
import { DAY } from "@/lib/base/clock";
import { formatCount, plural } from "@/lib/base/words";
import { coverageHistory, percentIndexed } from "@/lib/coverage/overview";
import type { CoverageDay } from "@/lib/store/coverage/days";
import { formatDay } from "./basis";
import chart from "./history.module.css";

function describe(day: CoverageDay): string {
  return `${percentIndexed(day)}% of ${plural(day.indexed + day.notIndexed, "inspected URL")} on ${formatDay(day.day)}`;
}

/** A line through the days, broken where a day has no figure. */
function linePath(days: CoverageDay[]): string {
  const times = days.map(({ day }) => Date.parse(day));
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  const steps = days.map((day, at) => {
    const time = Date.parse(day.day);
    const x = first === last ? 100 : (100 * (time - first)) / (last - first);
    const point = `${x.toFixed(2)},${100 - (percentIndexed(day) ?? 0)}`;
    return times[at - 1] === time - DAY ? `L${point}` : `M${point}h0.001`;
  });
  return steps.join("");
}

export function ShareHistory({ siteId }: { siteId: number }): ReactNode {
  const days = coverageHistory(siteId).filter((day) => percentIndexed(day) !== undefined);
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last) return null;
  const summary =
    first === last
      ? `${describe(last)}. The line grows by a point each day.`
      : `${describe(last)}, from ${describe(first)}.`;
  return (
    <Panel title="Indexed share over time">
      <p>{summary}</p>
      <div className={chart.chart}>
        <div className={chart.scale} aria-hidden="true">
          <span>100%</span>
          <span>50%</span>
          <span>0%</span>
        </div>
        <svg
          role="img"
          aria-label={`Chart of the indexed share by day. ${summary}`}
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
        >
          <path className={chart.grid} d="M0 0H100M0 50H100M0 100H100" vectorEffect="non-scaling-stroke" />
          <path className={chart.line} d={linePath(days)} vectorEffect="non-scaling-stroke" />
          <path
            className={chart.point}
            d={`M100,${100 - (percentIndexed(last) ?? 0)}h0.001`}
            vectorEffect="non-scaling-stroke"
          />
        </svg>
        <div className={chart.days} aria-hidden="true">
          <span>{first !== last && formatDay(first.day)}</span>
          <span>{formatDay(last.day)}</span>
        </div>
      </div>
      <details>
        <summary>Show as a table</summary>
        <table>
          <thead>
            <tr>
              {["Day", "In sitemap", "Indexed", "Not indexed"].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {days.toReversed().map(({ day, listed, indexed, notIndexed }) => (
              <tr key={day}>
                <td>{formatDay(day)}</td>
                <td>{formatCount(listed)}</td>
                <td>{formatCount(indexed)}</td>
                <td>{formatCount(notIndexed)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </Panel>
  );
}
