import { randomBytes } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { HOUR, MINUTE } from "../base/clock";
import { chooseDelivery } from "../deliver/choose";
import { getDelivery } from "../deliver/delivery";
import { SIGNATURE_HEADER, sign } from "../deliver/wordpress/signing";
import { hashBytes } from "../files/store";
import { activeJobs } from "../jobs/status";
import { ensureSite, getSite } from "../sites/site";
import { findPairing } from "../store/deliver/wordpress-pairings";
import { readChoice } from "../store/pages/choices";
import { isWithdrawn } from "../store/pages/withdrawals";
import { parseSiteAddress } from "../urls/address";
import { receivePluginMessage } from "./messages";
import { createPairingCode, unpair } from "./pairing";

// e2e/wordpress.spec.ts runs the real plugin. These are the messages that it would never send.
freshDataFolder();
afterEach(() => vi.useRealTimers());

const ADMIN = { id: null, name: "Admin" };
const refusal = (promise) => promise.then(() => "accepted").catch((error) => error.problem.kind);

/** A site whose address signs answers with `server.secret`, and a sender that starts with the same secret. */
async function pluginSite() {
  const secret = randomBytes(32).toString("hex");
  const server = { secret };
  const listener = http.createServer(async (request, response) => {
    await text(request);
    response.setHeader(SIGNATURE_HEADER, sign(server.secret, request.headers[SIGNATURE_HEADER], "{}")).end("{}");
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void listener.close());
  const home = `http://127.0.0.1:${listener.address().port}/`;
  const { id } = await ensureSite(parseSiteAddress(home), { allowPrivate: true });
  let sent = 0;
  function send(message, { signedWith = secret, purpose = "to-mapwright" } = {}) {
    const body = Buffer.from(JSON.stringify({ home, time: (Date.now() + sent++) / 1000, ...message }));
    return receivePluginMessage({ body, keyId: hashBytes(secret), signature: sign(signedWith, purpose, body) });
  }
  const newCode = async () => (await createPairingCode(getSite(id), ADMIN)).code;
  const pair = (code, more = {}) => send({ action: "pair", code, secret, ...more });
  const report = (reports, more = {}, options = {}) => send({ action: "sync", reports, urls: [], ...more }, options);
  return { id, home, server, newCode, pair, report };
}

async function pairedSite() {
  const site = await pluginSite();
  await site.pair(await site.newCode());
  return site;
}

test("a code carries Mapwright's address, and sets the delivery once", async () => {
  const { id, newCode, pair } = await pluginSite();
  const code = await newCode();
  expect(code).toMatch(/^[\w.-]+$/);
  expect(Buffer.from(code.split(".")[0], "base64url").toString()).toMatch(/^http:\/\//);
  expect(await refusal(chooseDelivery(getSite(id), { method: { kind: "wordpress" } }, ADMIN))).toBe(
    "wordpress-not-paired",
  );
  expect(JSON.parse((await pair(code)).body)).toEqual({ paired: true });
  expect([getDelivery(getSite(id)).method.kind, getSite(id).settings.files.baseUrl]).toEqual(["wordpress", ""]);
  expect(await refusal(pair(code))).toBe("wordpress-code");
});

test("a code ends when another is made, and after 15 minutes", async () => {
  const { newCode, pair } = await pluginSite();
  const [first, second] = [await newCode(), await newCode()];
  expect(await refusal(pair(first))).toBe("wordpress-code");
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 16 * MINUTE });
  expect(await refusal(pair(second))).toBe("wordpress-code");
});

test("a sender that is not at the site's address does not pair, and does not spend the code", async () => {
  const { id, home, server, newCode, pair } = await pluginSite();
  const code = await newCode();
  expect(await refusal(pair(code, { home: `${home}staging/` }))).toBe("wordpress-address");
  const { secret } = server;
  server.secret = "another installation's";
  expect(await refusal(pair(code))).toBe("wordpress-no-plugin");
  expect(findPairing(id)).toBeUndefined();
  server.secret = secret;
  expect(await refusal(pair(code))).toBe("accepted");
});

test("a report counts only if it is signed, recent and from the site's address", async () => {
  const { id, home, report } = await pairedSite();
  const reports = [{ kind: "withdrawn", url: `${home}a/` }];
  expect([
    await refusal(report(reports, {}, { signedWith: "wrong" })),
    await refusal(report(reports, {}, { purpose: "to-plugin" })),
    await refusal(report(reports, { time: (Date.now() - 2 * HOUR) / 1000 })),
    await refusal(report(reports, { home: "http://staging.example.test/" })),
    await refusal(report("all")),
  ]).toEqual(["wordpress-signature", "wordpress-signature", "wordpress-clock", "wordpress-address", "invalid-input"]);
  expect(isWithdrawn(id, "/a/")).toBe(false);
  await report(reports);
  expect(isWithdrawn(id, "/a/")).toBe(true);
  await unpair(getSite(id), ADMIN);
  expect(await refusal(report(reports))).toBe("wordpress-unpaired");
});

test("a report that is replayed, or arrives late, undoes no later one", async () => {
  const { id, home, report } = await pairedSite();
  const time = Date.now() / 1000;
  const send = (kind, delay) => refusal(report([{ kind, url: `${home}a/` }], { time: time + delay }));
  expect([await send("changed", 0), await send("withdrawn", 0.2)]).toEqual(["accepted", "accepted"]);
  for (const delay of [0, 0.1, 0.2]) expect(await send("changed", delay)).toBe("wordpress-order");
  expect(isWithdrawn(id, "/a/")).toBe(true);
  await send("changed", 0.3);
  expect(isWithdrawn(id, "/a/")).toBe(false);
});

test("a secret touches no other site", async () => {
  const [one, other] = [await pairedSite(), await pairedSite()];
  await one.report(["withdrawn", "exclude"].map((kind) => ({ kind, url: `${other.home}a/` })));
  for (const { id } of [one, other])
    expect([isWithdrawn(id, "/a/"), readChoice(id, "/a/").listing]).toEqual([false, null]);
});

test("an archive that no crawl has found is not added, and an import is one crawl", async () => {
  const { id, home, report } = await pairedSite();
  const fetching = () => activeJobs(id).flatMap(({ kind }) => (/crawl|check/.test(kind) ? kind : []));
  await report([{ kind: "related", url: `${home}2024/01/` }]);
  expect(fetching()).toEqual([]);
  await report(Array.from({ length: 5000 }, (_, n) => ({ kind: "changed", url: `${home}post-${n}/` })));
  expect(fetching()).toEqual(["crawl"]);
});
