import { expect, test } from "vitest";
import { website } from "@/e2e/engines/website";
import { yandexError } from "@/e2e/engines/yandex";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { updateSettings } from "../../sites/site";
import { saveAcceptedFile } from "../../store/submit/accepted-files";
import { latestReceipts } from "../../store/submit/receipts";
import { write } from "../../store/transaction";
import { submitState } from "../engines/state";
import { submitPlan } from "../plan";

freshDataFolder();

async function submitted(options?) {
  const web = await website(serve, options);
  const yandex = await web.on.yandex();
  await web.submit();
  async function submitChange() {
    web.texts["/prices"] += " and more";
    await web.republish();
    return web.submit();
  }
  return { web, yandex, submitChange, added: () => web.local([...yandex.added.keys()]) };
}

test("Yandex gets no feed, which it would report as a broken sitemap", async () => {
  const { yandex, added } = await submitted();
  expect([added(), await yandex.errors()]).toEqual([["/sitemap-pages-1.xml", "/sitemap.xml"], []]);
});

test("a file that is no longer published is taken off Yandex's list, however long that is", async () => {
  const web = await website(serve);
  const yandex = await web.on.yandex();
  yandex.state.hasRead = false;
  const others = Array.from({ length: 120 }, (_, at) => `${web.root}by-hand-${at}.xml`);
  for (const url of others) yandex.added.set(url, `by:hand-${yandex.added.size}`);
  await web.submit();
  // Somebody has already deleted this one at Yandex.
  yandex.added.delete(`${web.root}sitemap.xml`);
  await updateSettings(web.id, { files: { kinds: { ...web.site().settings.files.kinds, xml: false } } });
  await web.publish();
  expect(await web.submit()).toMatchObject({ outcome: "sent" });
  expect([...yandex.added.keys()]).toEqual([...others, `${web.root}sitemap.txt`]);
});

test("what 1.0.0 left at Yandex is withdrawn with the next change, and not for the upgrade alone", async () => {
  const { web, yandex, added, submitChange } = await submitted();
  for (const [role, name] of [
    ["feed", "rss.xml"],
    ["sitemap", "sitemap-news-1.xml"],
  ]) {
    yandex.added.set(web.root + name, name);
    await write(() => saveAcceptedFile(yandex.id, { role, url: web.root + name, fingerprint: "old" }));
  }
  yandex.requests.length = 0;
  expect((await submitState(web.site())).state).toBe("sent");
  expect([(await web.submit()).outcome, yandex.requests]).toEqual(["nothing-new", []]);

  yandex.failNext({ status: 503 }, (url) => url.endsWith("/rss.xml"));
  expect((await submitChange()).outcome).toBe("trouble");
  await web.submit();
  expect([added(), await yandex.errors()]).toEqual([["/sitemap-pages-1.xml", "/sitemap.xml"], []]);
});

test("a changed child of the index is read again, by its own id and its parent's", async () => {
  const { web, yandex, submitChange } = await submitted();
  await submitChange();
  expect(web.local(yandex.rereads)).toEqual(["/sitemap-pages-1.xml"]);
});

test("no re-read is asked for, or claimed, before Yandex has read a file once", async () => {
  const { web, yandex, submitChange } = await submitted();
  yandex.state.hasRead = false;
  await submitChange();
  expect(yandex.requests.filter((url) => /sitemaps\/.+\/recrawl/.test(url))).toEqual([]);
  expect((await latestReceipts([web.id], 1))[0].meaning).toMatch(/yet to read it/);
});

test("each answer to a request for a re-read has its result and its words", async () => {
  const { web, yandex, submitChange } = await submitted();
  for (const [fault, result, words] of [
    [yandexError(409, "RECRAWL_IN_PROCESS"), "known", /already in its queue/],
    [{ status: 429, body: { code: "HOST_RECRAWLS_QUOTA_EXCEEDED" } }, "known", /used up/],
    [yandexError(404, "SITEMAP_NOT_FOUND"), "refused", /sitemap not found/],
    [yandexError(403, "ACCESS_FORBIDDEN"), "refused", /does not accept the token/],
    [{ status: 503 }, "retry", /trouble of its own/],
  ]) {
    yandex.failNext(fault, (url) => /sitemaps\/.+\/recrawl/.test(url));
    await submitChange();
    expect
      .soft((await latestReceipts([web.id], 1))[0])
      .toMatchObject({ result, meaning: expect.stringMatching(words) });
  }
});

test("the plan names the URLs that are too long for Yandex, and for Yandex alone", async () => {
  const web = await website(serve);
  const pathOf = (length) => `/${"a".repeat(length - web.root.length)}`;
  Object.assign(web.texts, { [pathOf(1024)]: "Just short enough", [pathOf(1025)]: "One letter too long" });
  await web.republish();
  const [yandex] = [await web.on.yandex(), await web.on.bing()];
  await web.submit();
  const warnings = async () => (await submitPlan(web.site())).engines.map(({ warning }) => warning?.message);
  expect(await yandex.errors()).toEqual(["URL too long"]);
  expect(await warnings()).toEqual([expect.stringMatching(/^1 URL .*1,024 characters.*\/aaa/), undefined]);

  delete web.texts[pathOf(1025)];
  await web.republish();
  expect([await yandex.errors(), await warnings()]).toEqual([[], [undefined, undefined]]);
});
