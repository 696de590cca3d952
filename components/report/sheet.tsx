import type { ReactNode } from "react";
import { Figures } from "@/components/admin/panel";
import { Time, TimeZone } from "@/components/admin/time";
import { plural } from "@/lib/base/words";
import { siteHealth } from "@/lib/health/health";
import type { Month } from "@/lib/health/months";
import { monthReport } from "@/lib/health/report";
import type { Site } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import { publicRoot } from "@/lib/urls/scope";
import styles from "./report.module.css";
import { HealthFindings, LatestPages, ListedByDay, Submissions } from "./sections";

/** Every part has a fixed greatest height, so that it prints on one page of A4 or Letter. */
export async function Sheet({ site, month }: { site: Site; month: Month }): Promise<ReactNode> {
  const report = await monthReport(site, month);
  const { changes, publications, incidents } = report;
  const { timeZone } = site.settings.general;
  return (
    <article className={styles.sheet}>
      <TimeZone name={timeZone}>
        <header>
          <h2 className={styles.line}>{site.name}</h2>
          <p className={styles.line}>
            Sitemap report for <strong>{month.label}</strong>
            {report.running && " so far"} · {displayPath(publicRoot(site.scope))}
          </p>
        </header>
        <Figures
          items={[
            { label: "listed URLs", value: report.listed.at(-1)?.count ?? "—" },
            { label: "added pages", value: changes.added },
            { label: "page changes", value: changes.changed },
            { label: "removed pages", value: changes.removed },
            { label: "publications", value: publications.published },
          ]}
        />
        <section>
          <h3>Listed URLs by day</h3>
          <ListedByDay month={month} report={report} />
        </section>
        <section>
          <h3>Crawls and publications</h3>
          <p>
            {plural(changes.crawls, "crawl")} and {plural(publications.published, "publication")} of new files
            {publications.lastAt !== null && (
              <>
                , the last on <Time at={publications.lastAt} dateOnly />
              </>
            )}
            .{changes.aborted > 0 && ` ${plural(changes.aborted, "other crawl")} failed or had to be stopped.`}
            {publications.held > 0 && ` The guard held back ${plural(publications.held, "doubtful publication")}.`}
            {publications.restored > 0 && ` An earlier version was restored ${plural(publications.restored, "time")}.`}
            {incidents.total > 0 && ` The site had ${plural(incidents.total, "incident")}.`}
            {incidents.stillOpen > 0 && <strong> {plural(incidents.stillOpen, "is", "are")} still open.</strong>}
          </p>
        </section>
        <section>
          <h3>Latest changes</h3>
          <LatestPages siteId={site.id} report={report} />
        </section>
        <section>
          <h3>Search engines</h3>
          <Submissions report={report} />
        </section>
        <section>
          <h3>Site Health{!report.running && " today"}</h3>
          <HealthFindings health={siteHealth(site)} />
        </section>
        <p>
          <small>
            Made by Mapwright on <Time at={Date.now()} dateOnly />. Dates are in the site's time zone, {timeZone}.
          </small>
        </p>
      </TimeZone>
    </article>
  );
}
