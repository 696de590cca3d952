import type { ReactNode } from "react";
import { Diff } from "@/components/admin/diff";
import { ListTable } from "@/components/admin/list-table";
import { Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { robotsDiff } from "@/lib/monitor/robots-diff";
import { latestRobotsVersion, listRobotsBlocks, type RobotsVersion } from "@/lib/store/monitor/robots-versions";
import { displayPath } from "@/lib/urls/identity";
import { currentScreen } from "@/lib/web/screen";
import styles from "./monitor.module.css";

export const ROBOTS_HELP =
  "Mapwright reads the site's robots.txt with every crawl and every hour, and keeps each version whose rules differ from the last. A version shows the lines that changed, and the URLs in the sitemap that it blocked and the one before it did not.";

export function RobotsVersionDetail({ version }: { version: RobotsVersion }): ReactNode {
  const previous = latestRobotsVersion(version.siteId, { before: version.id });
  return (
    <>
      <Panel title={previous ? "What Changed" : "The First Version Seen"} aside={<Time at={version.seenAt} />}>
        {version.text === "" && <p>The site had no robots.txt, or an empty one.</p>}
        {previous ? (
          <Diff parts={robotsDiff(previous.text, version.text)} lines />
        ) : (
          <pre className={styles.file}>{version.text}</pre>
        )}
      </Panel>
      <h2>Newly blocked URLs</h2>
      <ListTable
        label="Newly blocked URLs"
        columns={[
          { key: "url", label: "URL", cell: ({ path }) => displayPath(path) },
          { key: "line", label: "Blocked by", cell: ({ line }) => <code>{line}</code> },
        ]}
        {...listRobotsBlocks(version.id, currentScreen().list)}
        rowId={({ pageId }) => pageId}
        empty="This version blocked no URL that was in the sitemap."
      />
    </>
  );
}
