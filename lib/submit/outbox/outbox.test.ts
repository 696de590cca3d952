import { once } from "node:events";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { EDITOR, website } from "@/e2e/engines/website";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { spawnSource } from "@/e2e/support/source-process";
import { prepareAndTest } from "@/lib/pipeline/submit";
import { SCHEDULE } from "../../activity/record";
import { DAY, HOUR, MINUTE, SECOND } from "../../base/clock";
import { verifySite } from "../../deliver/verify";
import { JobRunner } from "../../jobs/runner";
import { PIPELINE_HANDLERS } from "../../pipeline/handlers";
import { requestSubmit } from "../../pipeline/requests";
import { setOutboundProxy } from "../../settings/proxy";
import { needsAttention } from "../../status/attention";
import { sql } from "../../store/database/sql";
import { listReceipts } from "../../store/submit/receipt-search";
import { getReceipt, latestReceipts } from "../../store/submit/receipts";
import { write } from "../../store/transaction";
import { engineClientOptions } from "../adapters/session";
import { getEngine } from "../engines/lookup";
import { renewIndexNowKey } from "../engines/manage";
import { pageHistory } from "../receipts/page-history";
import { pruneReceipts } from "../receipts/receipts";
import { sendDue } from "../submit";
import { dueSiteIds } from "./due";

freshDataFolder();
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => void vi.useRealTimers());

const wait = (time) => vi.setSystemTime(Date.now() + time);
const acceptedUrls = (indexNow) => indexNow.received.flatMap(({ status, urls }) => (status === 200 ? urls : []));

/** Lists many more pages in the live version, with no crawl. */
function addEntries(web, count) {
  const insert = sql(
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < @count)
     INSERT INTO Entry (siteId, pageId, fromVersion, path, title) SELECT @siteId, 1000 + i, 1, '/many/' || i, '' FROM n`,
  );
  return write(() => insert.run({ count, siteId: web.id }));
}

test("pauses double up to six hours, and the retries stop after days with nothing lost", async () => {
  const web = await website(serve);
  const indexNow = await web.on.indexnow();
  for (let i = 0; i < 20; i++) indexNow.failNext(i % 2 ? "reset" : { status: 503, body: "<h1>Down</h1>" });
  const pauses = [];
  for (let { retryAt } = await web.submit(); retryAt; { retryAt } = await sendDue(web.site())) {
    pauses.push((retryAt - Date.now()) / MINUTE);
    vi.setSystemTime(retryAt - 1);
    expect(dueSiteIds()).toEqual([]);
    wait(1);
    expect(dueSiteIds()).toEqual([web.id]);
  }
  expect(pauses).toEqual([1, 2, 4, 8, 16, 32, 64, 128, 256, ...Array(10).fill(360)]);
  expect(needsAttention(web.site())[0].remedy).toMatch(/stopped trying/);
  expect(await web.submit()).toMatchObject({ outcome: "sent" });
  expect([acceptedUrls(indexNow), needsAttention(web.site())]).toEqual([[web.root], []]);
});

test("Retry-After binds even an editor who presses Submit again", async () => {
  const web = await website(serve);
  const indexNow = await web.on.indexnow();
  indexNow.failNext({ status: 429, headers: { "retry-after": "300" } });
  expect((await web.submit()).retryAt).toBe(Date.now() + 300 * SECOND);
  wait(299 * SECOND);
  await web.submit();
  await sendDue(web.site());
  expect(indexNow.requests).toHaveLength(1);
  wait(SECOND);
  expect(await sendDue(web.site())).toMatchObject({ outcome: "sent" });
});

test("a retry waits while the file that it would announce is not live", async () => {
  const web = await website(serve);
  const ping = await web.on.ping();
  ping.failNext({ status: 503 });
  await web.submit();
  web.overrides.set("/sitemap.xml", null);
  wait(HOUR);
  expect(await web.submit()).toMatchObject({ outcome: "not-live" });
  expect([dueSiteIds(), ping.pinged]).toEqual([[], []]);
  web.overrides.clear();
  await verifySite(web.site());
  expect(await sendDue(web.site())).toMatchObject({ outcome: "sent", sent: 1 });
});

test("a refusal is tried again only for a person, a passed test, or along with something new", async () => {
  const web = await website(serve);
  const google = await web.on.google();
  google.state.properties = {};
  expect((await web.submit()).engines).toMatchObject([{ refused: true, owed: 3 }]);
  const asked = google.requests.length;
  wait(30 * DAY);
  await sendDue(web.site());
  await web.submit({ actor: SCHEDULE });
  expect([dueSiteIds(), google.requests.length]).toEqual([[], asked]);

  web.texts["/about"] = "Changed";
  await web.republish();
  await web.submit({ actor: SCHEDULE });
  expect((await latestReceipts([web.id], 10)).map(({ result }) => result)).toEqual(["refused", "refused"]);

  google.state.properties[web.root] = "siteOwner";
  expect(await prepareAndTest(web.site(), google.id, EDITOR)).toMatchObject({ result: "passed" });
  expect(await sendDue(web.site())).toMatchObject({ outcome: "sent", sent: 3 });
});

test("one refused file holds up neither the others nor the refusal's notice", async () => {
  const web = await website(serve);
  const hub = await web.on.websub();
  hub.failNext({ status: 400, body: "No." });
  expect(await web.submit()).toMatchObject({ outcome: "trouble", sent: 1 });
  await web.submit({ actor: SCHEDULE });
  expect([hub.requests.length, needsAttention(web.site()).length]).toEqual([2, 1]);
  expect(await web.submit()).toMatchObject({ outcome: "sent", sent: 1 });
  expect(needsAttention(web.site())).toEqual([]);
});

test("an engine that hangs stops no other, and stopping the Submit loses nothing", async () => {
  const web = await website(serve);
  const [indexNow, ping] = [await web.on.indexnow(), await web.on.ping()];
  indexNow.failNext(() => {});
  const stop = new AbortController();
  const stopped = web.submit({ signal: stop.signal }).catch((error) => error);
  await expect
    .poll(async () => [indexNow.requests.length, (await latestReceipts([web.id], 9)).length], { timeout: HOUR })
    .toEqual([1, 1]);
  stop.abort(new Error("Shutting down."));
  expect((await stopped).message).toBe("Shutting down.");
  expect(getEngine(web.id, indexNow.id).failures).toBe(0);
  await sendDue(web.site());
  expect([acceptedUrls(indexNow), ping.pinged.length]).toEqual([[web.root], 1]);
});

test.each([
  ["a Submit is refused", (web) => web.submit({ paths: ["/"] }), { status: 403 }],
  ["a connection test is refused", (web, id) => prepareAndTest(web.site(), id, EDITOR), { status: 403 }],
  ["a new key is made", (web) => renewIndexNowKey(web.id, EDITOR)],
])("pages that IndexNow took before checking the key go again when %s", async (_, loseKey, refusal) => {
  const web = await website(serve);
  const indexNow = await web.on.indexnow();
  // A later 200 shows that the key was good, so /about is not repeated.
  indexNow.failNext({ status: 202 });
  await web.submit({ paths: ["/about"] });
  await web.submit();
  indexNow.failNext({ status: 202 });
  await web.submit({ paths: ["/prices"] });
  if (refusal) indexNow.failNext(refusal);
  await loseKey(web, indexNow.id);

  indexNow.received.length = 0;
  expect(await web.submit()).toMatchObject({ outcome: "sent" });
  expect(web.local(acceptedUrls(indexNow)).filter((path) => path !== "/")).toEqual(["/prices"]);
});

test("a process killed in its second batch repeats that batch and skips nothing", async () => {
  vi.useRealTimers();
  const web = await website(serve);
  const indexNow = await web.on.indexnow();
  await web.submit();
  indexNow.received.length = 0;
  await addEntries(web, 25_000);
  const child = spawnSource(`
    import { getSite } from "./lib/sites/site";
    import { prepareAndSubmit } from "./lib/pipeline/submit";
    await prepareAndSubmit(getSite(${web.id}), { actor: { id: null, name: "Schedule" }, everything: true });`);
  indexNow.failNext(
    () => child.kill("SIGKILL"),
    () => indexNow.received.length === 1,
  );
  expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);

  expect(dueSiteIds()).toEqual([web.id]);
  await sendDue(web.site());
  expect(indexNow.received.map(({ urls }) => urls.length)).toEqual([10_000, 10_000, 5003]);
  expect(new Set(acceptedUrls(indexNow)).size).toBe(25_003);
  expect((await getReceipt(web.id, (await latestReceipts([web.id], 1))[0].id)).urls).toEqual(indexNow.received[2].urls);
});

test("an engine's client is given the outbound proxy, which a stand-in on loopback does without", async () => {
  const web = await website(serve);
  const ping = await web.on.ping();
  const proxy = await serve((_, response) => response.writeHead(502).end());
  await setOutboundProxy(proxy);
  const engine = getEngine(web.id, ping.id);
  expect(engineClientOptions(engine)).toEqual({ proxy, trusted: { url: engine.address, allowPrivate: true } });
  expect(await web.submit()).toMatchObject({ outcome: "sent" });
});

test("receipts are filtered, found by a page in them, kept from other sites, and dropped after 180 days", async () => {
  const web = await website(serve);
  const [, ping] = [await web.on.indexnow(), await web.on.ping()];
  ping.failNext({ status: 410 });
  await web.submit({ everything: true });
  const list = (query) => listReceipts(web.id, { skip: 0, take: 20, ...query });
  expect(list({}).counts).toEqual({ all: 2, accepted: 1, retry: 0, refused: 1 });
  expect(list({ status: "refused" }).rows).toMatchObject([{ kind: "ping", status: 410 }]);
  expect(list({ s: `${web.origin}/PRICES` }).rows).toMatchObject([{ kind: "indexnow", count: 3 }]);
  expect(list({ engine: "bing" }).total + list({ s: "%' OR 1=1" }).total).toBe(0);
  expect(await getReceipt(web.id + 1, list({}).rows[0].id)).toBeUndefined();

  wait(180 * DAY);
  await pruneReceipts();
  expect(list({}).total).toBe(2);
  wait(1);
  await pruneReceipts();
  expect([list({}).total, (await pageHistory(web.site(), web.pageId("/prices"))).sent]).toEqual([0, []]);
});

test("while one engine hangs, the worker's next Submit reaches the others, and the slow one gets it later", async () => {
  const web = await website(serve);
  const [indexNow, ping] = [await web.on.indexnow(), await web.on.ping()];
  indexNow.failNext(() => {});
  const runner = new JobRunner(PIPELINE_HANDLERS);
  for (const count of [1, 2]) {
    // The index shows a change only once the clock, which stands still here, has moved.
    vi.advanceTimersByTime(2000);
    web.texts[`/new-${count}`] = `A new page, number ${count}`;
    await web.republish();
    await requestSubmit(web.id, SCHEDULE);
    await runner.poll();
    await expect.poll(() => [indexNow.requests.length, ping.pinged.length], { timeout: 20_000 }).toEqual([1, count]);
  }
  await runner.stop();
  await sendDue(web.site());
  expect(web.local(acceptedUrls(indexNow))).toEqual(expect.arrayContaining(["/new-1", "/new-2"]));
});

test.each(["indexnow", "websub", "ping"])("a sign-in page with status 200 is no acceptance by %s", async (kind) => {
  const web = await website(serve);
  const engine = await web.on[kind]();
  const signIn = { status: 200, body: '<!DOCTYPE html><title>Gateway</title><form><input type="password"></form>' };
  engine.failNext(signIn);
  expect(await web.submit()).toMatchObject({ outcome: "trouble", sent: 0 });
  expect(needsAttention(web.site())[0].message).toContain("sign-in page");
  expect(await web.submit()).toMatchObject({ outcome: "sent" });
});
