import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Notice } from "@/components/admin/notice";
import { Badge, Facts, Figures, Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { sitePath } from "@/lib/base/paths";
import { VERSION } from "@/lib/base/version";
import { formatBytes, formatCount } from "@/lib/base/words";
import type { SystemStatus } from "@/lib/status/system";
import type { RunningCrawl } from "@/lib/store/crawl/running";

type Props = { status: SystemStatus };

const MOST_JOBS = 50;

export function ServerPanel({ status: { workerIsAlive, freeBytes, chromium, crawls, jobs } }: Props): ReactNode {
  const running = jobs.filter(({ state }) => state === "running").length;
  const waiting = jobs.length - running;
  return (
    <Panel title="This Server">
      <Figures
        items={[
          { label: "pages a second", value: Math.round(crawls.reduce((sum, { rate }) => sum + rate, 0)) },
          { label: running === 1 ? "job running" : "jobs running", value: running },
          { label: waiting === 1 ? "job waiting" : "jobs waiting", value: waiting },
        ]}
      />
      <Facts
        items={{
          Version: VERSION,
          Worker: workerIsAlive ? <Badge tone="success">Running</Badge> : <Badge tone="error">Not running</Badge>,
          "Free disk space": formatBytes(freeBytes),
          Chromium: chromium ? <code>{chromium}</code> : "Not found. Only rendering needs it.",
        }}
      />
    </Panel>
  );
}

function Queue({ queue }: Pick<SystemStatus, "queue">): ReactNode {
  if (!queue)
    return <Notice tone="error">Redis does not respond. Check that it is up, and MAPWRIGHT_REDIS_URL.</Notice>;
  if ("refusal" in queue) return <Notice tone="error">{queue.refusal}</Notice>;
  const { workers, waiting, active } = queue;
  return (
    <>
      <Figures
        items={[
          { label: "workers", value: workers.length },
          { label: "pages in hand", value: active },
          { label: "pages waiting", value: waiting },
        ]}
      />
      <ListTable
        label="Workers"
        columns={[
          { key: "name", label: "Machine and process", cell: ({ name }) => name },
          { key: "since", label: "Connected", cell: ({ since }) => <Time at={since} /> },
        ]}
        rows={workers}
        rowId={({ name }) => name}
        empty="No worker is connected, so nothing can be crawled. Run “mapwright worker” on at least one machine."
      />
    </>
  );
}

export function MachinesPanel({ status: { usesRedis, queue } }: Props): ReactNode {
  return (
    <Panel title="Other Machines">
      {usesRedis ? (
        <Queue queue={queue} />
      ) : (
        <p>
          All pages are read on this server. To share that work out, set <code>MAPWRIGHT_REDIS_URL</code> and run{" "}
          <code>mapwright worker</code> on other machines.
        </p>
      )}
    </Panel>
  );
}

const CRAWL_COLUMNS: Column<RunningCrawl>[] = [
  { key: "site", label: "Site", cell: ({ siteId, siteName }) => <Link href={sitePath(siteId)}>{siteName}</Link> },
  { key: "kind", label: "Kind", cell: ({ kind }) => (kind === "full" ? "Full crawl" : "Quick check") },
  {
    key: "fetched",
    label: "Fetched",
    cell: ({ fetched, found }) => `${formatCount(fetched)} of ${formatCount(found)}`,
  },
  { key: "rate", label: "Pages a second", cell: ({ rate }) => formatCount(rate) },
];

const JOB_COLUMNS: Column<SystemStatus["jobs"][number]>[] = [
  { key: "kind", label: "Job", cell: ({ kind }) => kind },
  {
    key: "site",
    label: "Site",
    cell: ({ siteId, siteName }) => siteId && <Link href={sitePath(siteId)}>{siteName}</Link>,
  },
  { key: "state", label: "State", cell: ({ state }) => (state === "running" ? "Running" : "Waiting") },
  {
    key: "since",
    label: "Since",
    cell: ({ state, startedAt, runAt }) => <Time at={state === "running" ? startedAt : runAt} />,
  },
];

export function WorkTables({ status: { crawls, jobs } }: Props): ReactNode {
  return (
    <>
      <h2>Crawls</h2>
      <ListTable
        label="Crawls"
        columns={CRAWL_COLUMNS}
        rows={crawls}
        rowId={({ id }) => id}
        empty="No crawl is running."
      />
      <h2>Jobs</h2>
      <ListTable
        label="Jobs"
        columns={JOB_COLUMNS}
        rows={jobs.slice(0, MOST_JOBS)}
        rowId={({ id }) => id}
        empty="No job is due."
      />
    </>
  );
}
