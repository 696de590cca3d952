import fs from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { bingError } from "@/e2e/engines/bing";
import { googleError, serviceAccount } from "@/e2e/engines/google";
import { BING_KEY, EDITOR, GOOGLE_ACCOUNT, website, YANDEX_TOKEN } from "@/e2e/engines/website";
import { yandexError } from "@/e2e/engines/yandex";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { prepareAndTest } from "@/lib/pipeline/submit";
import { DAY, HOUR } from "../../base/clock";
import { inspectInGoogle, inspectionsLeftToday } from "../../coverage/inspect";
import { closeDatabase, databaseFile } from "../../store/database/connection";
import { getReceipt, latestReceipts } from "../../store/submit/receipts";
import { ENGINE_KINDS, ENGINES } from "../engines/kinds";
import { getEngine } from "../engines/lookup";
import { refreshFeedback, siteFeedback, sitesDueForFeedback } from "../feedback/sitemaps";
import { sendDue } from "../submit";
import { ADAPTERS } from "./registry";

freshDataFolder();
afterEach(() => void vi.useRealTimers());

function wait(time) {
  const then = Date.now() + time;
  vi.useFakeTimers({ toFake: ["Date"], now: then });
}

const receipts = async (web) => (await latestReceipts([web.id], 1000)).reverse();
const indexNowError = (status, errorCode) => ({ status, body: { errorCode, message: "No.", details: null } });
const manyPages = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`/p${i}`, `Page number ${i}`]));

const ANSWERS = {
  indexnow: [
    [{ status: 202 }, "pending", /not checked the key yet/],
    [indexNowError(400, "InvalidRequestParameters"), "refused", /could not read the request/],
    [indexNowError(403, "SiteVerificationNotCompleted"), "retry", /still checking/],
    [indexNowError(403, "UserForbiddedToAccessSite"), "refused", /key file/],
    [{ status: 403, body: "<html>Forbidden</html>" }, "refused", /key file/],
    [indexNowError(422, "InvalidRequestParameters"), "refused", /took none/],
    [indexNowError(429, "TooManyRequests"), "retry", /too many requests/],
    [{ status: 500 }, "retry", /trouble of its own/],
    ["reset", "retry", /broke off/],
  ],
  google: [
    [googleError(400, "Could not process sitemap 'x'"), "refused", /Could not process sitemap.*robots\.txt/],
    [googleError(403, "User does not have sufficient permission", undefined, "forbidden"), "refused", /Full user/],
    [googleError(403, "Quota", undefined, "rateLimitExceeded"), "retry", /quota/],
    [googleError(403, "Quota", undefined, "quotaExceeded"), "retry", /quota/],
    [googleError(429, "Quota", "RESOURCE_EXHAUSTED"), "retry", /quota/],
    [googleError(401, "Expired", "UNAUTHENTICATED"), "received", /received/],
    [{ status: 502, body: "<html>Bad gateway</html>" }, "retry", /trouble of its own/],
    [{ status: 200 }, "received", /received/],
  ],
  bing: [
    ...[3, 6, 10].map((code) => [bingError(code, "Key"), "refused", /working key/]),
    ...[13, 14].map((code) => [bingError(code, "NotAuthorized"), "refused", /Verify the site/]),
    ...[1, 2, 4, 5, 17].map((code) => [bingError(code, "Throttle"), "retry", /busy/]),
    ...[7, 8, 9, 11, 15, 16].map((code) => [bingError(code, `Reason${code}`), "refused", new RegExp(`Reason${code}`)]),
    [bingError(12, "AlreadyExists"), "known", /already has/],
    [{ status: 200, body: "<html>Sign in to the Wi-Fi</html>" }, "retry", /cannot read/],
  ],
  yandex: [
    ...["INVALID_URL", "ENTITY_VALIDATION_ERROR"].map((code) => [yandexError(400, code), "refused", /could not take/]),
    ...[401, 403].map((status) => [yandexError(status, "INVALID_OAUTH_TOKEN"), "refused", /new token/]),
    [yandexError(403, "ACCESS_FORBIDDEN"), "refused", /webmaster:hostinfo and webmaster:verify/],
    ...["HOST_NOT_VERIFIED", "HOST_NOT_FOUND"].map((code) => [yandexError(404, code), "refused", /verify the site/]),
    [yandexError(429, "TOO_MANY_REQUESTS_ERROR"), "retry", /too many requests/],
    [yandexError(429, "QUOTA_EXCEEDED"), "retry", /tomorrow/],
  ],
  websub: [
    [{ status: 202 }, "received", /hub received/],
    [{ status: 400 }, "refused", /refused this feed/],
    [{ status: 503 }, "retry", /trouble of its own/],
  ],
  ping: [
    [{ status: 410 }, "refused", /^[A-Z].* was not found at its URL \(HTTP 410\)/],
    [{ status: 301, headers: { location: "/elsewhere" } }, "refused", /has moved/],
  ],
};

test.each(Object.keys(ANSWERS))("each documented answer of %s has its result and its words", async (kind) => {
  const web = await website(serve);
  const engine = await web.on[kind]();
  const isMessage = (url) => !/^\/(token|v4\/user)$/.test(url);
  for (const [fault, result, words] of ANSWERS[kind]) {
    const before = (await receipts(web)).length;
    engine.failNext(fault, isMessage);
    await web.submit({ everything: true });
    const { meaning, remedy, ...receipt } = (await receipts(web))[before];
    expect.soft(receipt.result, JSON.stringify(fault)).toBe(result);
    expect.soft(`${meaning} ${remedy}`).toMatch(words);
    expect(meaning).not.toMatch(/indexed/);
    wait(DAY);
  }
});

test("no key or token reaches a receipt or the database unencrypted, even when an engine repeats it", async () => {
  const web = await website(serve);
  const [google, bing] = [await web.on.google(), await web.on.bing(), await web.on.yandex(), await web.on.indexnow()];
  await web.on.ping("?key=ping-secret-1", "ping-secret-1");
  await web.on.ping("/ping-secret-2", "ping-secret-2");
  bing.failNext(bingError(8, `Bad request for ${BING_KEY}`));
  await web.submit();
  const shown = JSON.stringify(await Promise.all((await receipts(web)).map(({ id }) => getReceipt(web.id, id))));
  expect(shown).toContain("apikey=[hidden]");
  expect(shown).toContain("authorization: Bearer [hidden]");
  expect(shown).not.toContain(web.site().indexNowKey);
  expect((await receipts(web)).flatMap(({ kind, result }) => (kind === "ping" ? result : []))).toEqual([
    "received",
    "received",
  ]);
  closeDatabase();
  const stored = fs.readFileSync(databaseFile(), "latin1");
  for (const secret of [BING_KEY, YANDEX_TOKEN, "ping-secret", "PRIVATE KEY", "eyJhbGci", ...google.tokens.keys()]) {
    expect(stored.includes(secret), secret).toBe(false);
  }
});

test.each(["indexnow", "websub", "ping", "google", "bing", "yandex"])("%s passes and fails its test", async (kind) => {
  const web = await website(serve);
  const engine = await web.on[kind]();
  engine.failNext({ status: 404 });
  expect((await prepareAndTest(web.site(), engine.id, EDITOR)).result).toBe("refused");
  expect((await prepareAndTest(web.site(), engine.id, EDITOR)).result).toMatch(/^(passed|received)$/);
  expect((await receipts(web)).map(({ subject }) => subject)).toEqual(["test", "test"]);
});

test("a test's receipt does not show a site's users the account's other sites", async () => {
  const web = await website(serve);
  const bing = await web.on.bing();
  bing.state.sites["https://another-client.example/"] = true;
  expect((await prepareAndTest(web.site(), bing.id, EDITOR)).result).toBe("passed");
  expect(JSON.stringify(await getReceipt(web.id, (await receipts(web))[0].id))).not.toContain("another-client");
});

test.each([
  ["?from=mapwright", "/ping?from=mapwright&sitemap=URL"],
  ["?sitemap=", "/ping?sitemap=URL"],
  ["?sitemap={sitemap}&v=2", "/ping?sitemap=URL&v=2"],
  ["?sitemap=https://old.example/sitemap.xml", "/ping?sitemap=URL"],
])("the ping address /ping%s is called as %s", async (query, called) => {
  const web = await website(serve);
  const ping = await web.on.ping(query);
  await web.submit();
  expect(ping.requests).toEqual([called.replace("URL", encodeURIComponent(`${web.root}sitemap.xml`))]);
});

describe("Google", () => {
  test.each([
    ["a deleted key", { account: serviceAccount(GOOGLE_ACCOUNT.email) }, /wrong or was deleted/],
    ["a wrong clock", { clockOffset: 2 * HOUR }, /clock/],
    ["an API that is off", { apiEnabled: false }, /API is not turned on/],
    ["a read-only scope", { readOnly: true }, /not to submit/],
  ])("%s is named", async (_, state, words) => {
    const web = await website(serve);
    Object.assign((await web.on.google()).state, state);
    expect((await web.submit()).problem.message).toMatch(words);
    expect(await receipts(web)).toHaveLength(1);
  });

  test("one token serves until near its end", async () => {
    const web = await website(serve);
    const google = await web.on.google();
    await web.submit();
    await web.submit({ everything: true });
    expect(google.tokens.size).toBe(1);
    wait(HOUR);
    await web.submit({ everything: true });
    expect([google.tokens.size, google.requests.length]).toEqual([2, 2 + 9]);
  });

  test("inspection reports, counts its quota, and rests for a day when Google says so", async () => {
    const web = await website(serve);
    const google = await web.on.google();
    const about = { path: "/about", spelling: null };
    google.state.inspectionsPerDay = 1;
    expect(await inspectInGoogle(web.site(), about)).toMatchObject({ canonical: `${web.root}about` });
    expect(inspectionsLeftToday(web.site())).toBe(1999);
    await expect(inspectInGoogle(web.site(), about)).rejects.toThrow(/used up/);
    const asked = google.requests.length;
    await expect(inspectInGoogle(web.site(), about)).rejects.toThrow(/used up/);
    expect([google.requests.length, inspectionsLeftToday(web.site())]).toEqual([asked, 0]);
    wait(DAY + 1);
    expect(await inspectInGoogle(web.site(), about)).toMatchObject({ state: "indexed" });
  });
});

test("feedback reads Google's strings and Bing's dates, hides other sites' sitemaps, and survives a failure", async () => {
  const web = await website(serve);
  const [google, bing] = [await web.on.google(), await web.on.bing()];
  await web.submit();
  const url = `${web.root}sitemap-pages-1.xml`;
  const contents = [
    { type: "image", submitted: "7" },
    { type: "web", submitted: "120" },
  ];
  google.sitemaps.set(url, { path: url, lastDownloaded: "2026-01-02T03:04:05Z", errors: "2", warnings: "0", contents });
  Object.assign(bing.feeds.get(url), { Status: "Success", UrlCount: 120, LastCrawled: "/Date(1767323045000-0700)/" });
  bing.feeds.set("other", { Url: "https://another-client.example/sitemap.xml" });
  expect(await sitesDueForFeedback()).toEqual([web.id]);
  await refreshFeedback(web.site());
  expect(await sitesDueForFeedback()).toEqual([]);

  bing.failNext(bingError(3, "InvalidApiKey"));
  await refreshFeedback(web.site());
  const [fromGoogle, fromBing] = await siteFeedback(web.id);
  const unread = { downloadedAt: null };
  const read = { url, downloadedAt: 1767323045000, urls: 120 };
  expect(fromGoogle.sitemaps).toMatchObject([{ ...unread, errors: null }, { ...read, errors: 2, warnings: 0 }, unread]);
  expect(fromBing).toMatchObject({ problem: { message: /API key/ }, sitemaps: [unread, read, unread] });
});

describe("quotas", () => {
  test("Bing gets at most 500 chosen pages a call, and what fits today; its sitemaps don't wait", async () => {
    const pages = manyPages(620);
    const web = await website(serve, { pages });
    const bing = await web.on.bing();
    bing.state.dailyQuota = 600;
    await web.submit({ paths: Object.keys(pages) });
    await web.submit();
    expect([bing.batches.map(({ length }) => length), bing.submitted.length]).toEqual([[500, 100], 3]);
    wait(DAY);
    expect(await sendDue(web.site())).toMatchObject({ outcome: "sent", sent: 20 });
  });

  test("Yandex gets one chosen page a call, within the day's quota", async () => {
    const web = await website(serve);
    const yandex = await web.on.yandex();
    yandex.state.dailyQuota = 2;
    expect(await web.submit({ paths: ["/", "/about", "/prices"] })).toMatchObject({ sent: 2, engines: [{ owed: 1 }] });
    wait(DAY);
    await sendDue(web.site());
    expect(web.local(yandex.queue)).toEqual(["/", "/about", "/prices"]);
  });

  test("Yandex is asked for ten re-reads a month, and no more is claimed", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const web = await website(serve);
    const yandex = await web.on.yandex();
    for (let round = 0; round < 7; round++) await web.submit({ everything: true });
    expect(yandex.requests.filter((url) => /sitemaps\/.+\/recrawl/.test(url))).toHaveLength(10);
    expect((await receipts(web)).at(-2)).toMatchObject({
      result: "known",
      meaning: expect.stringMatching(/10 re-reads are used up/),
    });
    expect(getEngine(web.id, yandex.id)).toMatchObject({ failure: null, retryAt: null });
    wait(32 * DAY);
    await web.submit({ everything: true });
    expect(yandex.rereads).toHaveLength(12);
  });
});

test("Yandex's correction of the user id is followed", async () => {
  const web = await website(serve);
  const yandex = await web.on.yandex();
  yandex.failNext({ status: 200, body: { user_id: 5 } });
  expect(await web.submit()).toMatchObject({ outcome: "sent", sent: 2 });
});

test.each(ENGINE_KINDS)("the adapter of %s can do all that its description says, and no more", (kind) => {
  const { takesFiles, takesPages, account } = ENGINES[kind];
  const { files, pages, properties } = ADAPTERS[kind];
  expect([files, pages, properties].map(Boolean)).toEqual([takesFiles, takesPages, account].map(Boolean));
});
