import { execFileSync } from "node:child_process";
import { until } from "../e2e/support/program.mjs";
import { loadLibrary, percentile, round, scratch } from "./measure.mjs";
import { openScreens } from "./screens.mjs";
import { kindOf, sizeOf, startSmallSites } from "./small-sites.mjs";

/** Milliseconds for each minute of the schedule: the five hours that hold every default time pass in one minute. */
const MINUTE = 200;
const DAY = 86_400_000;
const GIVE_UP_AFTER = 15 * 60_000;
const REQUEST_EVERY = 5000;
const EXPECTED = { "hanging pages": "outage", silent: "failed", refusing: "failed" };

/** Each site as it is after its first day: crawled and published. */
async function addSites(lib, origins) {
  const sites = [];
  for (const [n, origin] of origins.entries()) {
    const { id } = await lib.ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true });
    await lib.runCrawl(lib.getSite(id), await lib.beginCrawl(lib.getSite(id), { kind: "full" }));
    await lib.publishSite(lib.getSite(id), { actor: lib.COMMAND_LINE });
    const [hour, minute] = lib.getSite(id).settings.schedule.time.split(":").map(Number);
    sites.push({ id, kind: kindOf(n), dueAfter: (hour * 60 + minute - 60) * MINUTE });
  }
  return sites;
}

/** The resident megabytes of each process, and their total. */
function memoryOf(pids) {
  const resident = (pid) => Math.round(execFileSync("ps", ["-o", "rss=", "-p", `${pid}`], { encoding: "utf8" }) / 1024);
  const sizes = Object.entries(pids).map(([name, pid]) => [name, resident(pid)]);
  return { ...Object.fromEntries(sizes), total: sizes.reduce((sum, [, size]) => sum + size, 0) };
}

/** Prints how each kind of site fared, and throws unless each crawl ended as it should and no page was dropped. */
function report(lib, sites, pages) {
  const rows = {};
  const wrong = [];
  for (const { id, kind, crawl } of sites) {
    const ending = crawl?.complete ? "complete" : (crawl?.cutShortBy ?? crawl?.state ?? "never ended");
    const seconds = crawl ? Math.round((crawl.finishedAt - crawl.startedAt) / 1000) : 0;
    const { sites: count = 0, "longest crawl, s": longest = 0 } = rows[`${kind}: ${ending}`] ?? {};
    rows[`${kind}: ${ending}`] = { sites: count + 1, "longest crawl, s": Math.max(longest, seconds) };
    if (ending !== (EXPECTED[kind] ?? "complete") || lib.groupCounts(id).listed !== sizeOf(kind, pages)) wrong.push(id);
  }
  console.table(rows);
  if (wrong.length > 0) throw new Error(`These sites ended wrongly, or lost pages: ${wrong.join(", ")}.`);
}

/** Small sites, some slow and some dead, through one day's schedule, while an editor looks at screens and asks for things. */
export async function day({ sites: count = 500, pages = 10 }) {
  process.env.MAPWRIGHT_DATA = scratch();
  const lib = await loadLibrary();
  const servers = await startSmallSites({ count, pages });
  const sites = await addSites(lib, servers.origins);
  const [{ id: viewed }] = sites;
  const addresses = ["/", "/sites", `/sites/${viewed}`, `/sites/${viewed}/urls`];
  const isBusy = (kinds) => lib.activeJobs().some(({ kind }) => kinds.includes(kind));
  const firstEnded = lib.sql(
    "SELECT * FROM Crawl WHERE siteId = ? AND kind = 'full' AND startedAt >= ? AND finishedAt ORDER BY id",
  );

  const { user, pids, measure, close } = await openScreens();
  try {
    for (const { id } of sites) await lib.adoptSite(id);
    await measure("warming up", addresses);
    await until("the schedules", () => !lib.sql("SELECT 1 FROM Schedule WHERE activeCron = ''").get());
    await until("the first audits", () => !isBusy(["audit"]));
    await measure("idle", addresses, () => false, 100);
    const memory = { idle: memoryOf(pids()), peak: { total: 0 } };

    servers.startDay();
    const started = Date.now();
    const requests = [lib.requestCrawl, lib.requestPublish, lib.requestLiveCheck, lib.requestSubmit];
    const asked = [];
    let mostRunning = 0;
    // The scheduler makes up a missed run, so a site comes due when its last run is put back by a day.
    const makeDue = lib.sql("UPDATE Schedule SET countedFrom = countedFrom - ? WHERE siteId = ?");
    let waiting = sites.slice(1);
    async function goOn() {
      const elapsed = Date.now() - started;
      const due = waiting.filter(({ dueAfter }) => dueAfter <= elapsed);
      waiting = waiting.filter(({ dueAfter }) => dueAfter > elapsed);
      if (due.length > 0) await lib.write(() => due.map(({ id }) => makeDue.run(DAY, id)));
      if (elapsed >= asked.length * REQUEST_EVERY)
        asked.push({ at: Date.now(), id: await requests[asked.length % requests.length](viewed, user) });
      const now = memoryOf(pids());
      if (now.total > memory.peak.total) memory.peak = now;
      mostRunning = Math.max(mostRunning, lib.activeJobs().filter(({ state }) => state === "running").length);
      for (const site of sites) site.crawl ??= firstEnded.get(site.id, started);
      return elapsed < GIVE_UP_AFTER && (sites.some(({ crawl }) => !crawl) || isBusy(["publish"]));
    }
    await measure("the day", addresses, goOn, 100);

    const waits = asked.map(({ at, id }) => Math.max(0, (lib.getJob(id).startedAt ?? Date.now()) - at));
    console.log(`${count} sites in ${round((Date.now() - started) / 1000)} s, with up to ${mostRunning} jobs at once.`);
    console.log(
      `An editor's ${asked.length} requests started after ${percentile(waits, 0.5)} ms at the median, ${Math.max(...waits)} ms at most.`,
    );
    console.log("Resident memory, in MB:");
    console.table(memory);
    report(lib, sites, pages);
  } finally {
    await close();
    servers.close();
    lib.closeDatabase();
  }
}
