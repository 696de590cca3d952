import { expect, test, vi } from "vitest";
import { crawledSample, EDITOR, work } from "@/e2e/support/sample-cycle";
import { storedSite } from "@/e2e/support/sites";
import { DAY } from "../base/clock";
import { chooseDelivery } from "../deliver/choose";
import { requestCrawl, requestLiveCheck, requestPublish, requestSubmit } from "../pipeline/requests";
import { writeSamplePage } from "../sample/pages";
import { getSite, updateSettings } from "../sites/site";
import { incidentFor, openIncident } from "../store/monitor/incidents";
import { recordProblem } from "../store/statuses";
import { write } from "../store/transaction";
import { enabledEngines } from "../submit/engines/lookup";
import { switchEngine } from "../submit/engines/manage";
import { listAllIncidents } from "./incidents";
import { siteOverview } from "./overview";
import { siteProgress } from "./progress";
import { siteWork } from "./work";

const { site } = crawledSample();

const overviewWith = async (health) => siteOverview(site(), await siteProgress(site(), siteWork(site().id)), health);
const overview = () => overviewWith({ critical: 0, recommended: 2 });

/** Is it live, do the engines know, does anything need me? */
async function repliesAfter(...requests) {
  for (const request of requests) {
    await request(site().id, EDITOR);
    await work();
  }
  return Object.values(await overview()).map(({ reply }) => reply);
}

const fail = (siteId, subject) =>
  write(() => recordProblem({ siteId, subject }, { level: "error", cause: "test", message: "It broke.", remedy: "" }));

test("each answer turns to yes with its evidence, and stops being yes when that is old", async () => {
  expect(await repliesAfter()).toEqual(["Not yet", "Not yet", "Yes"]);
  expect(await repliesAfter(requestPublish)).toEqual(["Yes", "Not yet", "Yes"]);
  expect(await repliesAfter(requestSubmit)).toEqual(["Yes", "Yes", "No"]);
  expect((await overview()).live.detail).toBe("Verified: version 1, 36 URLs");
  expect((await overviewWith(undefined)).tasks.reply).toBe("Not known");
  expect((await overviewWith({ critical: 1 })).tasks.reply).toBe("Yes");
  vi.setSystemTime(Date.now() + 4 * DAY);
  expect((await overview()).live.reply).toBe("Not known");
});

test("with no engine, nobody is said to know, and nothing is asked of the editor", async () => {
  for (const { id } of enabledEngines(site().id)) await switchEngine(site().id, id, false, EDITOR);
  expect(await repliesAfter(requestPublish)).toEqual(["Yes", "Not known", "No"]);
});

test("sitemaps that are gone from the site are not live, and that is an incident", async () => {
  await repliesAfter(requestPublish, requestSubmit);
  await chooseDelivery(site(), { method: { kind: "own", url: `${site().url}missing.xml` } }, EDITOR);
  const [live, , needed] = await repliesAfter(requestLiveCheck);
  expect([live, needed]).toEqual(["No", "Yes"]);
  expect((await overview()).tasks.incidents).toMatchObject([{ subject: "live" }]);
});

test("changes that wait for an editor need one, and are no incident", async () => {
  await repliesAfter(requestPublish, requestSubmit);
  await updateSettings(site().id, { schedule: { publishing: "editor" } });
  await writeSamplePage(site(), { path: "/breads/rye/", title: "Black rye", text: "Now dearer." });
  expect((await repliesAfter(requestCrawl))[2]).toBe("Yes");
  expect((await overview()).tasks).toMatchObject({ incidents: [], toDo: [{ link: { path: "/sitemaps" } }] });
});

test("failing steps and harm on the sites page as one list, each row once", async () => {
  const other = getSite((await storedSite("https://other.example/")).id);
  await fail(site().id, "crawl");
  await fail(other.id, "delivery");
  await fail(other.id, "approval");
  await write(() => {
    for (const { id } of [site(), other]) openIncident(incidentFor(id, "certificate", Date.now()));
  });
  const pages = [0, 3].map((skip) => listAllIncidents([site(), other], { skip, take: 3 }));
  expect(pages.map(({ rows }) => rows.map((row) => `${row.siteId} ${row.subject ?? row.cause}`))).toEqual([
    [`${site().id} crawl`, `${other.id} delivery`, `${other.id} certificate`],
    [`${site().id} certificate`],
  ]);
  expect(pages[1]).toMatchObject({ total: 4, counts: { all: 4, open: 4, ended: 0 } });
  expect(listAllIncidents([other], { state: "ended", skip: 0, take: 3 })).toMatchObject({ total: 0, rows: [] });
});
