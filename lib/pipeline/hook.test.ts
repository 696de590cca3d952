import { createHmac } from "node:crypto";
import { beforeEach, expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/sites";
import { restorePause } from "../settings/restore-pause";
import { setPaused } from "../sites/edit";
import type { Site } from "../sites/site";
import { sql } from "../store/database/sql";
import { HOOK_BODY_LIMIT, readHookBody, receiveHook, renewHook } from "./hook";
import { MOST_URLS } from "./reported-work";

freshDataFolder();
let site: Site;
let hook: { secret: string; signedAddress: string };

const sign = (text, secret = hook.secret) => `sha256=${createHmac("sha256", secret).update(text).digest("hex")}`;
const call = (text, proof = { signature: sign(text) }) =>
  receiveHook({ publicId: site.publicId, body: Buffer.from(text), ...proof });
const urls = (...list) => JSON.stringify({ urls: list });
const jobs = () =>
  sql("SELECT kind, payload FROM Job")
    .all()
    .map(({ kind, payload }) => ({ kind, ...JSON.parse(payload) }));

beforeEach(async () => {
  site = await storedSite("https://shop.test");
  hook = await renewHook(site);
});

test("a burst becomes one quick check of the site's own URLs", async () => {
  const first = await call(urls("/a", "http://www.shop.test/é?utm_source=x#top", "https://other.test/a"));
  expect(first).toEqual({ status: 202, body: { queued: "check", urls: 2, ignored: ["https://other.test/a"] } });
  await call(urls("/a", "/b"));
  expect(jobs()).toMatchObject([{ kind: "quick-check", trigger: "hook", paths: ["/a", "/%C3%A9", "/b"] }]);
});

test.each(["", "{}", '{"deploy": {"state": "ready"}}', "event=deploy"])("the body %j means crawl now", async (text) => {
  const token = new URL(hook.signedAddress).searchParams.get("token");
  expect(await call(text, { token })).toEqual({ status: 202, body: { queued: "crawl" } });
  expect(jobs()).toMatchObject([{ kind: "crawl", trigger: "hook" }]);
});

test.each([
  { count: MOST_URLS, queued: "check" },
  { count: MOST_URLS + 1, queued: "crawl" },
])("$count URLs queue a $queued", async ({ count, queued }) => {
  expect((await call(urls(...Array.from({ length: count }, (_, n) => `/${n}`)))).body.queued).toBe(queued);
});

test("nothing is queued without the right proof, a readable body and a running site", async () => {
  const old = hook.secret;
  hook = await renewHook(site);
  for (const proof of [{}, { token: "é".repeat(32) }, { signature: sign("other") }, { signature: sign("", old) }]) {
    expect((await call("", proof)).status).toBe(401);
  }
  for (const text of ['{"urls": "/a"}', '{"urls": [']) expect((await call(text)).status).toBe(400);
  expect((await call(urls("https://other.test/", ""))).status).toBe(422);
  await setPaused(site, true);
  expect((await call("")).status).toBe(409);
  expect(jobs()).toEqual([]);
});

test("a paused site takes withdrawals and fetches nothing, but a restored installation takes no call", async () => {
  const body = JSON.stringify({ urls: ["/"], withdrawn: ["/a"] });
  await setPaused(site, true);
  expect((await call(body)).status).toBe(202);
  expect(jobs()).toMatchObject([{ kind: "withdraw", paths: ["/a"] }]);
  await restorePause.set({ backupAt: Date.now() });
  expect((await call(body)).status).toBe(409);
});

test.each([
  { size: HOOK_BODY_LIMIT, status: 202 },
  { size: HOOK_BODY_LIMIT + 1, status: 413 },
])("a body of $size bytes is answered $status", async ({ size, status }) => {
  const text = urls("/a").padEnd(size);
  const body = await readHookBody(new Blob([text]).stream());
  expect((await receiveHook({ publicId: site.publicId, body, signature: sign(text) })).status).toBe(status);
});
