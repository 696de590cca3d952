import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Facts, Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { channelsOf } from "@/lib/alerts/channels";
import { mailIsSetUp } from "@/lib/alerts/mail";
import { sitePath } from "@/lib/base/paths";
import { keyPages } from "@/lib/monitor/key-pages";
import type { Site } from "@/lib/sites/site";
import { lastFinishedCrawl } from "@/lib/store/crawl/crawls";
import { siteMonitor } from "@/lib/store/monitor/site-monitors";
import styles from "./monitor.module.css";
import { PageLink } from "./page-link";

/** What is watched, and when it was last looked at: without that, an empty list of incidents would prove nothing. */
export function WatchSummary({ site }: { site: Site }): ReactNode {
  const { checkedAt, certificate } = siteMonitor(site.id);
  const isHourly = site.settings.monitoring.hourlyCheck && !site.paused;
  const pages = keyPages(site);
  const alertRemedy = mailIsSetUp()
    ? "Add recipients in the site's Settings."
    : "An administrator can set up mail under Settings → E-mail.";
  return (
    <Panel title="What Is Watched">
      <Facts
        items={{
          "Last crawl": <Time at={lastFinishedCrawl(site.id)?.finishedAt} fallback="None yet" />,
          "Last hourly check": isHourly ? <Time at={checkedAt} fallback="None yet" /> : "Turned off",
          "Key pages": pages.length > 0 && (
            <ul className={styles.pages}>
              {pages.map(({ id, path }) => (
                <li key={id}>
                  <PageLink siteId={site.id} pageId={id} path={path} />
                </li>
              ))}
            </ul>
          ),
          "robots.txt": <Link href={sitePath(site.id, "/robots")}>See every version</Link>,
          "Certificate valid until": certificate && <Time at={certificate.validTo} />,
          Alerts: channelsOf(site).length === 0 && `Nobody gets them yet. ${alertRemedy}`,
        }}
      />
    </Panel>
  );
}
