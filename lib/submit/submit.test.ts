import { describe, expect, test } from "vitest";
import { EDITOR, website } from "@/e2e/engines/website";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { deliverBy } from "@/e2e/support/versions";
import { SCHEDULE } from "../activity/record";
import { beginCrawl } from "../crawl/crawls";
import { runCrawl } from "../crawl/run";
import { verifySite } from "../deliver/verify";
import { chooseUrls } from "../pages/choices/choices";
import { addRule } from "../pages/rules/rules";
import { updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";
import { latestReceipts } from "../store/submit/receipts";
import { write } from "../store/transaction";
import { getEngine } from "./engines/lookup";
import { answerBackfillOffer, removeEngine, renewIndexNowKey, switchEngine, turnOnEngine } from "./engines/manage";
import { submitState } from "./engines/state";
import { dueSiteIds } from "./outbox/due";
import { submitPlan } from "./plan";
import { pageHistory } from "./receipts/page-history";
import { sendDue } from "./submit";

freshDataFolder();

/** What a stand-in took since it was last asked. */
const pushed = (web, indexNow) =>
  web.local(indexNow.received.splice(0).flatMap((m) => (m.status === 200 ? m.urls : [])));
const announced = (web, hub) => web.local(hub.received.splice(0).flatMap((m) => (m.status === 204 ? m.feeds : [])));

async function greetedIndexNow() {
  const web = await website(serve);
  const indexNow = await web.on.indexnow();
  await web.submit();
  indexNow.received.length = 0;
  return { web, indexNow };
}

test("each engine gets its first files, then only what changed, then nothing", async () => {
  const web = await website(serve);
  const { on } = web;
  const [indexNow, hub, ping] = [await on.indexnow(), await on.websub(), await on.ping()];
  const [google, bing, yandex] = [await on.google(), await on.bing(), await on.yandex()];
  const taken = () => ({
    indexNow: pushed(web, indexNow),
    hub: announced(web, hub),
    ping: web.local(ping.pinged.splice(0)),
    google: web.local(google.submitted.splice(0)),
    bing: web.local(bing.submitted.splice(0)),
    yandex: web.local(yandex.rereads.splice(0)),
  });

  expect((await submitState(web.site())).state).toBe("to-send");
  expect(await web.submit()).toMatchObject({ outcome: "sent" });
  const all = ["/rss.xml", "/sitemap-pages-1.xml", "/sitemap.xml"];
  const feeds = ["/atom.xml", "/rss.xml"];
  expect(taken()).toEqual({ indexNow: ["/"], hub: feeds, ping: ["/sitemap.xml"], google: all, bing: all, yandex: [] });
  expect(web.local([...yandex.added.keys()])).toEqual(["/sitemap-pages-1.xml", "/sitemap.xml"]);

  web.texts["/prices"] = "Bread costs 4";
  await web.republish();
  const planned = (await submitPlan(web.site())).engines.map(({ files, pages }) =>
    web.local([...files, ...pages.sample].map(({ url }) => url)),
  );
  await web.submit();
  const changed = ["/rss.xml", "/sitemap-pages-1.xml"];
  expect(planned).toEqual([["/prices"], feeds, ["/sitemap.xml"], changed, changed, ["/sitemap-pages-1.xml"]]);
  expect(taken()).toEqual({
    ...{ indexNow: ["/prices"], hub: feeds, ping: ["/sitemap.xml"], google: changed, bing: changed },
    yandex: ["/sitemap-pages-1.xml"],
  });

  const requests = () => [indexNow, hub, ping, google, bing, yandex].map((engine) => engine.requests.length);
  const before = requests();
  expect(await web.submit()).toMatchObject({ outcome: "nothing-new", sent: 0 });
  expect(requests()).toEqual(before);
  expect((await submitState(web.site())).state).toBe("sent");
  expect((await submitPlan(web.site())).hasChanges).toBe(false);
  expect(dueSiteIds()).toEqual([]);

  const { sent } = await pageHistory(web.site(), web.pageId("/prices"));
  expect(sent.map(({ kind, change }) => `${kind} ${change ?? "sitemap"}`).sort()).toEqual([
    "bing sitemap",
    "google sitemap",
    "indexnow changed",
    "yandex sitemap",
  ]);

  await web.submit({ everything: true });
  expect(taken()).toMatchObject({ indexNow: ["/", "/about", "/prices"], hub: feeds, google: all, bing: all });
});

describe("baselines", () => {
  test("the first Submit offers the rest, which goes once when it is wanted", async () => {
    const { web, indexNow } = await greetedIndexNow();
    expect((await submitPlan(web.site())).engines[0].offered).toBe(2);
    await answerBackfillOffer(web.id, indexNow.id, true);
    await web.submit();
    expect(pushed(web, indexNow)).toEqual(["/about", "/prices"]);
    expect((await submitPlan(web.site())).engines[0]).toMatchObject({ offered: 0, hasChanges: false });
  });

  test("changes since the engine was turned on go with the home page, over any number of versions", async () => {
    const web = await website(serve);
    web.texts["/about"] = "Changed before the baseline";
    await web.republish();
    const indexNow = await web.on.indexnow();
    web.texts["/new"] = "A new page";
    await web.republish();
    delete web.texts["/prices"];
    await web.republish();
    await web.submit();
    expect(pushed(web, indexNow)).toEqual(["/", "/new", "/prices"]);
  });

  test.each(["switch", "set-up"])("turned off and on by its %s, it is still sent what it has missed", async (how) => {
    const { web, indexNow } = await greetedIndexNow();
    web.texts["/about"] = "Changed";
    await web.republish();
    await switchEngine(web.id, indexNow.id, false, EDITOR);
    web.texts["/prices"] = "Changed while it was off";
    await web.republish();
    const { address, allowPrivate, standIn } = getEngine(web.id, indexNow.id);
    if (how === "switch") await switchEngine(web.id, indexNow.id, true, EDITOR);
    else await turnOnEngine(web.id, { kind: "indexnow", address, allowPrivate, standIn }, EDITOR);
    await web.republish();
    await web.submit();
    expect(pushed(web, indexNow)).toEqual(["/about", "/prices"]);
  });

  test("an engine that is off or removed hears nothing, and its receipts stay", async () => {
    const { web, indexNow } = await greetedIndexNow();
    await switchEngine(web.id, indexNow.id, false, EDITOR);
    web.texts["/about"] = "Changed";
    await web.republish();
    expect(await web.submit()).toMatchObject({ outcome: "no-engines" });
    expect(web.site().settings.files.indexNowKeyFile).toBe(false);
    await removeEngine(web.id, indexNow.id, EDITOR);
    expect(indexNow.received).toEqual([]);
    expect(await latestReceipts([web.id], 10)).toHaveLength(1);
  });
});

test("a home page outside its key file's folder spoils no batch", async () => {
  const web = await website(serve, { home: "/blog", pages: { "/blog/a": "One", "/blog/caf%C3%A9": "Two" } });
  const indexNow = await web.on.indexnow();
  expect(await web.submit({ everything: true })).toMatchObject({ outcome: "sent" });
  expect(pushed(web, indexNow)).toEqual(["/blog/a", "/blog/caf%C3%A9"]);
});

describe("editors' choices", () => {
  test("a page taken out by hand or by rule is never pushed, even when everything is sent", async () => {
    const { web, indexNow } = await greetedIndexNow();
    await chooseUrls(web.site(), { paths: ["/about"] }, { kind: "exclude" }, EDITOR);
    await addRule(web.site(), { pattern: "/prices", action: "exclude" }, EDITOR);
    await web.submit({ everything: true });
    expect(pushed(web, indexNow)).toEqual(["/"]);
    await web.publish();
    await web.submit();
    await web.submit({ paths: ["/about", "/prices"] });
    expect(pushed(web, indexNow)).toEqual([]);
    expect(sql("SELECT count(*) FROM Outbox").pluck().get()).toBe(0);
  });

  test("a queued page is withheld while excluded, and goes when it is included again", async () => {
    const { web, indexNow } = await greetedIndexNow();
    web.texts["/about"] = "Changed";
    await web.republish();
    indexNow.failNext({ status: 503 });
    await web.submit();
    await chooseUrls(web.site(), { paths: ["/about"] }, { kind: "exclude" }, EDITOR);
    await web.submit();
    expect(pushed(web, indexNow)).toEqual([]);
    await chooseUrls(web.site(), { paths: ["/about"] }, { kind: "include" }, EDITOR);
    await web.submit({ actor: SCHEDULE });
    expect(pushed(web, indexNow)).toEqual(["/about"]);
  });

  test("chosen pages go alone, and are not repeated by the next Submit", async () => {
    const { web, indexNow } = await greetedIndexNow();
    const hub = await web.on.websub();
    await web.submit();
    hub.received.length = 0;
    Object.assign(web.texts, { "/about": "Changed", "/prices": "Also changed" });
    await web.republish();
    await web.submit({ paths: ["/about", "/unknown"] });
    expect([pushed(web, indexNow), announced(web, hub)]).toEqual([["/about"], []]);
    await web.submit();
    expect(pushed(web, indexNow)).toEqual(["/prices"]);
  });
});

describe("only what is live", () => {
  test("nothing is announced while a file is stale, and the Submit finishes by itself afterwards", async () => {
    const { web, indexNow } = await greetedIndexNow();
    web.overrides.set("/sitemap-pages-1.xml", await (await fetch(`${web.root}sitemap-pages-1.xml`)).text());
    web.texts["/about"] = "Changed";
    await web.republish();
    expect(await web.submit()).toMatchObject({ outcome: "not-live", sent: 0 });
    expect([dueSiteIds(), indexNow.received]).toEqual([[], []]);

    web.overrides.clear();
    await verifySite(web.site());
    expect(dueSiteIds()).toEqual([web.id]);
    await sendDue(web.site());
    expect(pushed(web, indexNow)).toEqual(["/about"]);
    expect((await latestReceipts([web.id], 1))[0].actorName).toBe("Editor");
  });

  test("a missing key file says what to upload where, holds up no other engine, and loses nothing", async () => {
    const web = await website(serve);
    const [indexNow, hub] = [await web.on.indexnow(), await web.on.websub()];
    const key = web.site().indexNowKey;
    web.overrides.set(`/${key}.txt`, null);
    const { outcome, problem } = await web.submit();
    expect(outcome).toBe("trouble");
    expect(problem.remedy).toContain(`holds only ${key}, so that it opens at ${web.root}${key}.txt`);
    expect([indexNow.requests, announced(web, hub)]).toEqual([[], ["/atom.xml", "/rss.xml"]]);

    web.overrides.clear();
    await verifySite(web.site());
    expect(dueSiteIds()).toEqual([web.id]);
    await sendDue(web.site());
    expect(pushed(web, indexNow)).toEqual(["/"]);
  });

  test("adding the key file publishes none of the changes that wait for an editor", async () => {
    const web = await website(serve);
    web.texts["/draft"] = "Not reviewed";
    await runCrawl(web.site(), await beginCrawl(web.site(), { kind: "full" }));
    const indexNow = await web.on.indexnow();
    await web.submit({ everything: true });
    expect(pushed(web, indexNow)).toEqual(["/", "/about", "/prices"]);
    await renewIndexNowKey(web.id, EDITOR);
    await web.submit({ paths: ["/about"] });
    expect(pushed(web, indexNow)).toEqual(["/about"]);
  });

  test("the version that adds the key file is credited to whoever pressed Submit", async () => {
    const web = await website(serve);
    await web.on.indexnow();
    await web.submit();
    const last = sql("SELECT cause, actorName FROM Version ORDER BY number DESC").get();
    expect(last).toEqual({ cause: "refresh", actorName: EDITOR.name });
  });
});

describe("other sets of files", () => {
  test("with XML off the text sitemap is sent, and the XML ones are withdrawn", async () => {
    const web = await website(serve);
    const [google, bing, ping] = [await web.on.google(), await web.on.bing(), await web.on.ping()];
    await web.submit();
    await updateSettings(web.id, { files: { kinds: { ...web.site().settings.files.kinds, xml: false } } });
    await web.publish();
    await web.submit();
    expect(web.local([...google.sitemaps.keys()])).toEqual(["/rss.xml", "/sitemap.txt"]);
    expect(web.local([...bing.feeds.keys()])).toEqual(["/rss.xml", "/sitemap.txt"]);
    expect(ping.pinged.at(-1)).toBe(`${web.root}sitemap.txt`);
  });

  test("a site's own sitemap is sent when it changes, and IndexNow is unavailable, not failing", async () => {
    const web = await website(serve);
    const [google, indexNow] = [await web.on.google(), await web.on.indexnow()];
    const sitemap = (path) =>
      `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>${web.origin}${path}</loc></url></urlset>`;
    web.overrides.set("/shop.xml", sitemap("/about"));
    await deliverBy(web.site(), { kind: "own", url: `${web.root}shop.xml` });
    expect(await web.submit()).toMatchObject({ outcome: "sent", sent: 1 });
    expect(await web.submit()).toMatchObject({ outcome: "nothing-new" });
    web.overrides.set("/shop.xml", sitemap("/prices"));
    await web.submit();
    expect(web.local(google.submitted)).toEqual(["/shop.xml", "/shop.xml"]);
    expect(indexNow.requests).toEqual([]);
    expect((await submitPlan(web.site())).engines[1].blocker.kind).toBe("unavailable");
    expect((await submitState(web.site())).state).toBe("sent");
  });
});

test("a private site is never announced to an engine that is not marked private", async () => {
  const web = await website(serve);
  const indexNow = await web.on.indexnow();
  await write(() => sql("UPDATE Engine SET allowPrivate = 0").run());
  expect(await web.submit()).toMatchObject({ outcome: "no-engines" });
  expect((await submitPlan(web.site())).engines[0].blocker.message).toMatch(/never announced to a public engine/);
  expect(indexNow.requests).toEqual([]);
});
