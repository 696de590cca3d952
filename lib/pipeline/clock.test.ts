import fs from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createAccount } from "@/e2e/support/accounts";
import { crawledSite, html, numbered, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { mapwright } from "@/e2e/support/program.mjs";
import { work } from "@/e2e/support/sample-cycle";
import { findSession, SESSION_LIFE } from "../auth/sessions";
import { countAttempt } from "../auth/throttle";
import { DAY, MINUTE, SECOND } from "../base/clock";
import { readStored } from "../files/store";
import { auditJob } from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { getJob } from "../jobs/status";
import { versionFiles } from "../publish/versions/versions";
import { adoptSite } from "../sites/register";
import { serverProblem } from "../status/server";
import { saveAlert } from "../store/alerts";
import { db } from "../store/database/prisma";
import { sql } from "../store/database/sql";
import { recoverFromClockChange } from "./clock";
import { nextRun, runSchedules } from "./schedule";

freshDataFolder();

const NOW = Date.parse("2027-03-01T12:00Z");
const AHEAD = Date.parse("2037-03-01T12:00Z");

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: NOW - DAY }));
afterEach(() => void vi.useRealTimers());

const stating = (date) => ({ head: `<meta property="article:modified_time" content="${date}">` });
const liveText = (site) =>
  versionFiles(site.id, site.site().liveVersion)
    .map(({ hash }) => readStored(hash))
    .join("\n");

/** Published on the right day, and again with these pages changed while the clock was ten years ahead. */
async function publishedAhead(changed) {
  const paths = numbered(30, (n) => `/${n}`);
  const site = await crawledSite(
    withHome(Object.fromEntries(paths.map((path) => [path, html(path, stating("2025-05-06"))]))),
    {
      settings: { guard: { redateUrls: 5 } },
    },
  );
  await site.crawl();
  await site.publish();
  vi.setSystemTime(AHEAD);
  for (const path of paths.slice(0, changed))
    site.pages[path] = html(path, { main: "<p>Quite another story now.</p>" });
  site.pages["/30"] = html("/30", { ...stating("2026-02-03"), main: "<p>This one says when it changed.</p>" });
  await site.crawl();
  await site.publish({ force: true });
  expect(liveText(site)).toContain("2037-03-01");
  return site;
}

/** The tables that hold a time of the clock that ran ahead. */
function tablesAhead() {
  const tables = sql("SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> '_migration'").pluck().all();
  return tables.filter((table) => JSON.stringify(sql(`SELECT * FROM "${table}"`).all()).includes(String(AHEAD)));
}

test.each([0, 25])(
  "the live files lose their future dates (%i pages), and nothing unreviewed gets in",
  async (changed) => {
    const site = await publishedAhead(changed);
    await adoptSite(site.id);
    site.pages["/29"] = html("/29", { links: ["/unreviewed"], ...stating("2025-05-06") });
    site.pages["/unreviewed"] = html("Unreviewed");
    await site.crawl();
    vi.setSystemTime(NOW);
    await recoverFromClockChange();
    await work();

    expect(liveText(site)).not.toMatch(/2037-03-01|Mar 2037|unreviewed/);
    expect([site.page("/28").date, site.page("/30").date]).toEqual(["2025-05-06", "2026-02-03"].map(Date.parse));
    // These describe earlier versions as they were, or a crawl that has ended.
    expect(["Crawl", "Entry", "Version", "VersionFile"]).toEqual(expect.arrayContaining(tablesAhead()));
    vi.setSystemTime(NOW + DAY);
    expect(await site.publish()).toMatchObject({ outcome: "published", difference: { added: 1, redated: 0 } });
  },
);

test("a publication that corrects many dates is not held", async () => {
  const site = await publishedAhead(25);
  vi.setSystemTime(NOW);
  await recoverFromClockChange();
  expect(await site.publish()).toMatchObject({ outcome: "published", holds: [] });
  expect(liveText(site)).not.toMatch(/2037-03-01|Mar 2037/);
});

test("the schedule goes on, and each wait keeps the length that it had left", async () => {
  const site = await crawledSite({ "/": html("Home") });
  vi.setSystemTime(AHEAD);
  await adoptSite(site.id);
  await runSchedules();
  const jobId = await enqueue(auditJob, { siteId: site.id, payload: {}, runAt: AHEAD + 80 * SECOND });
  await db().engine.create({
    data: { siteId: site.id, kind: "ping", retryAt: AHEAD + MINUTE, notBefore: AHEAD + DAY },
  });
  const alert = { siteId: site.id, topic: "crawl", cause: "", message: "", remedy: "" };
  await saveAlert({ ...alert, openedAt: AHEAD, sent: { webhook: AHEAD } });
  const { token } = await createAccount("editor");
  for (const _ of numbered(5, String)) await countAttempt("editor@example.com", "client");

  vi.setSystemTime(NOW);
  await recoverFromClockChange();
  expect(nextRun(site.site())).toBeLessThanOrEqual(NOW + DAY);
  expect(getJob(jobId)).toMatchObject({ createdAt: NOW, runAt: NOW + 80 * SECOND });
  expect(await db().engine.findFirst()).toMatchObject({ retryAt: NOW + MINUTE, notBefore: NOW + DAY });
  expect(JSON.parse((await db().alert.findFirst()).sent)).toEqual({ webhook: NOW });
  expect(await findSession(token)).toBeDefined();
  vi.setSystemTime(NOW + SESSION_LIFE + SECOND);
  expect(await findSession(token)).toBeUndefined();
  await countAttempt("editor@example.com", "client");
});

test.each([
  ["steps back by seconds", AHEAD - 30 * SECOND, "No worker"],
  ["has lost its setting", 0, "clock"],
])("a clock that %s moves no date", async (_, time, notice) => {
  const site = await publishedAhead(1);
  vi.setSystemTime(time);
  await recoverFromClockChange();
  expect([site.page("/1").date, serverProblem().message]).toEqual([AHEAD, expect.stringContaining(notice)]);
});

test.each([false, true])("generate corrects the dates too (a site of the dashboard: %s)", async (managed) => {
  vi.setSystemTime(Date.parse("2026-03-01"));
  const site = await publishedAhead(25);
  if (managed) await adoptSite(site.id);
  vi.useRealTimers();
  const out = scratchFolder();
  expect((await mapwright(["generate", site.origin, "--out", out])).code).toBe(0);
  const text = fs.readdirSync(out).map((name) => fs.readFileSync(`${out}/${name}`, "utf8"));
  expect(text.join()).toContain("<lastmod>");
  expect(text.join()).not.toMatch(/2037-03-01|Mar 2037/);
});
