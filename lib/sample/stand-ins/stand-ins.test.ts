import { expect, test } from "vitest";
import { serve } from "@/e2e/support/loopback";
import { hubStandIn } from "./hub";
import { indexNowStandIn } from "./indexnow";

const KEY = "0123456789abcdef";

async function start(create) {
  const files = {};
  const fetched = [];
  const answer = ({ url }, response) => fetched.push(url) && response.writeHead(files[url] ? 200 : 404).end(files[url]);
  const [site, stranger] = [await serve(answer), await serve(answer)];
  return { files, fetched, site, stranger, address: await serve(create({ origins: () => [site] }).handle) };
}

test("IndexNow's stand-in checks the key file, the host, the folder and the batch", async () => {
  const { files, fetched, site, stranger, address } = await start(indexNowStandIn);
  const send = async (fields, origin = site) => {
    const body = JSON.stringify({ host: new URL(origin).host, key: KEY, urlList: [`${origin}/a`], ...fields });
    return (await fetch(address, { method: "POST", headers: { "content-type": "application/json" }, body })).status;
  };
  expect(await send({})).toBe(403);
  files[`/${KEY}.txt`] = "another-key";
  expect(await send({})).toBe(403);
  files[`/${KEY}.txt`] = `${KEY}\n`;
  expect(await send({})).toBe(200);
  expect((await fetch(`${address}?url=${site}/a&key=${KEY}`)).status).toBe(200);
  expect(await send({ urlList: Array(10_001).fill(`${site}/a`) })).toBe(400);
  expect(await send({ urlList: [`${site}/a`, `${stranger}/b`] })).toBe(422);
  expect(await send({ keyLocation: `${site}/blog/${KEY}.txt` })).toBe(422);
  expect(await send({ key: "short" })).toBe(422);
  fetched.length = 0;
  expect([await send({}, stranger), fetched]).toEqual([403, []]);
});

test("the hub's stand-in fetches the feed, which must name a hub and its own exact address", async () => {
  const { files, site, address } = await start(hubStandIn);
  const feed = `${site}/atom.xml`;
  const publish = async (mode = "publish") =>
    (await fetch(address, { method: "POST", body: new URLSearchParams({ "hub.mode": mode, "hub.url": feed }) })).status;
  expect(await publish()).toBe(400);
  files["/atom.xml"] = `<feed><link rel="self" href="${feed}"/></feed>`;
  expect(await publish()).toBe(400);
  files["/atom.xml"] = `<feed><link rel="self" href="${feed}?x"/><link rel="hub" href="${address}"/></feed>`;
  expect(await publish()).toBe(400);
  files["/atom.xml"] = files["/atom.xml"].replace("?x", "");
  expect([await publish(), await publish("subscribe")]).toEqual([204, 400]);
});
