import { expect, test } from "vitest";
import { createAccount } from "@/e2e/support/accounts";
import { crawledSite, html, withHome } from "@/e2e/support/crawled-site";
import { crawledSample, EDITOR, work } from "@/e2e/support/sample-cycle";
import { HOUR } from "../base/clock";
import { chooseDelivery } from "../deliver/choose";
import { recommendSchedule } from "../sites/schedule";
import { guideAfterFirstPublication, isInSetup, passStep } from "../sites/setup-steps";
import { getSite } from "../sites/site";
import { siteProgress } from "../status/progress";
import { currentSetupStep } from "../status/setup";
import { listSites } from "../status/site-list";
import { siteWork } from "../status/work";
import { sql } from "../store/database/sql";
import { requestCrawl, requestPublish } from "./requests";
import { startEngines } from "./setup-engines";

const { site: sample, received } = crawledSample();

const stepOf = async (id) => currentSetupStep(getSite(id), await siteProgress(getSite(id), siteWork(id)));

async function publishByHand(id) {
  await requestPublish(id, EDITOR);
  await guideAfterFirstPublication(getSite(id));
  await work();
}

test("the guide goes through every step, and an old tab neither takes it back nor starts it again", async () => {
  const { id } = await crawledSite(withHome({ "/a": html("A") }));
  await chooseDelivery(getSite(id), { method: { kind: "zip", baseUrl: "" } }, EDITOR);
  expect(await stepOf(id)).toBe("crawl");
  await requestCrawl(id, EDITOR);
  await work();
  expect(await stepOf(id)).toBe("review");
  await publishByHand(id);
  expect(await stepOf(id)).toBe("delivery");
  await passStep(id, "delivery");
  expect(await stepOf(id)).toBe("engines");
  await passStep(id, "engines");
  await passStep(id, "delivery");
  expect(await stepOf(id)).toBe("schedule");
  await passStep(id, "schedule");
  await passStep(id, "delivery");
  await publishByHand(id);
  expect([await stepOf(id), isInSetup(getSite(id))]).toEqual([undefined, false]);
});

test("a first crawl is ticked off, and its site ready to publish, only if it found a URL for the sitemap", async () => {
  const { id } = await crawledSite({ "/": html("Home", { head: '<meta name="robots" content="noindex">' }) });
  await requestCrawl(id, EDITOR);
  await work();
  expect((await siteProgress(getSite(id), siteWork(id))).crawled.state).toBe("to-do");
  expect(await stepOf(id)).toBe("review");
  const { rows } = await listSites(await createAccount("administrator"), { s: "", status: "ready" });
  expect(rows.map(({ site }) => site.id)).toEqual([sample().id]);
});

test("a delivery that is seen to work needs no step, and the engines are told at once", async () => {
  await publishByHand(sample().id);
  expect(await stepOf(sample().id)).toBe("engines");
  expect((await received()).indexNow).toEqual([]);
  expect(await startEngines(sample(), [], EDITOR)).toEqual([]);
  await work();
  expect((await received()).indexNow).toHaveLength(1);
});

test("a site that a program or a bulk action published has no guide", async () => {
  await requestPublish(sample().id, EDITOR);
  await work();
  expect(await stepOf(sample().id)).toBeUndefined();
});

test("a crawl that outlasts a night is scheduled weekly", () => {
  expect(recommendSchedule(sample()).frequency).toBe("daily");
  sql("UPDATE Crawl SET startedAt = finishedAt - ?").run(9 * HOUR);
  expect(recommendSchedule(sample()).frequency).toBe("weekly");
});
