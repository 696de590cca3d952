import { beforeEach, describe, expect, test, vi } from "vitest";
import { bingStandIn } from "@/e2e/engines/bing";
import { BING_KEY, EDITOR, website } from "@/e2e/engines/website";
import { createAccount } from "@/e2e/support/accounts";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { entryFiles, routeOf } from "@/e2e/support/entry-points";
import { serve } from "@/e2e/support/loopback";
import { readScheduleSecrets } from "@/lib/alerts/webhooks";
import { createToken } from "@/lib/auth/tokens";
import { JobRunner } from "@/lib/jobs/runner";
import { readAccess } from "@/lib/sites/access";
import { sql } from "@/lib/store/database/sql";
import { setServiceAddresses } from "@/lib/submit/engines/change-endpoints";
import { openApiDocument } from "@/lib/web/api/openapi";
import { withEditLock } from "@/lib/web/edit-lock";
import { WORKER_TASKS } from "@/lib/worker/tasks/all";

vi.mock("node:dns/promises", async (original) => {
  const dns = await original();
  const lookup = (name, options) =>
    name === "127.0.0.1" ? dns.lookup(name, options) : Promise.reject(new Error("This test looks up no names."));
  return { ...dns, lookup };
});

freshDataFolder();

const routes = new Map(entryFiles.route.map((file) => [routeOf(file), file]));
const work = () => new JobRunner(WORKER_TASKS.flatMap((area) => area.handlers ?? [])).drain();
const logged = () => sql("SELECT * FROM Activity ORDER BY id").all();
const refusal = (status, kind, more = {}) => ({ status, body: { error: { kind, ...more } } });
const invalid = (field) => refusal(400, "invalid-input", { fields: { [field]: expect.any(String) } });

let web: Awaited<ReturnType<typeof website>>;
let admin: Awaited<ReturnType<typeof clientFor>>;
let editor: typeof admin;
/** Every answer of the test, as text. */
let answers: string[];

/** Calls the route handler of a path under the site. */
async function clientFor(role) {
  const authorization = `Bearer ${await createToken(await createAccount(role, [web.id]), "Test")}`;
  return async (method, address, body?) => {
    const [path] = address.split("?");
    const file = routes.get(`/api/v1/sites/[siteId]${path.replace(/\/\d+/, "/[id]")}`);
    const handler = (await import(/* @vite-ignore */ `@/${file}`))[method];
    const request = new Request(`http://localhost${address}`, {
      method,
      headers: { authorization },
      body: JSON.stringify(body),
    });
    const id = /\/(\d+)/.exec(path)?.[1];
    const response = await handler(request, { params: Promise.resolve({ siteId: String(web.id), ...(id && { id }) }) });
    answers.push(await response.text());
    return { status: response.status, body: JSON.parse(answers.at(-1)) };
  };
}

/** An S3 bucket that takes anything, or that refuses by repeating the secret key. */
async function bucket() {
  const storage = { requests: 0, refusesWith: undefined, endpoint: "" };
  storage.endpoint = await serve((request, response) => {
    storage.requests++;
    request.resume();
    const error = `<Error><Code>InvalidRequest</Code><Message>Bad ${storage.refusesWith}</Message></Error>`;
    if (storage.refusesWith) response.writeHead(400).end(error);
    else response.end(request.url.includes("list-type") ? "<ListBucketResult></ListBucketResult>" : "");
  });
  return storage;
}

const toBucket = ({ endpoint }, password) => ({
  method: { kind: "s3", endpoint, bucket: "site", user: "editor" },
  secret: { password },
  allowPrivate: true,
});

async function addBingAccount(secret = BING_KEY) {
  const standIn = bingStandIn({ apiKey: BING_KEY, sites: { [web.root]: true } });
  await setServiceAddresses({ bing: { address: await serve(standIn.handle), allowPrivate: true } }, EDITOR);
  return (await admin("POST", "/engines/accounts", { kind: "bing", secret })).body.id;
}

beforeEach(async () => {
  web = await website(serve, { pages: { "/about": "About us", "/prices": "Bread costs 3", "/old": "Going soon" } });
  answers = [];
  [admin, editor] = [await clientFor("administrator"), await clientFor("editor")];
});

describe("settings", () => {
  test("a change leaves every other field alone, is logged, and what is read can be written back", async () => {
    await admin("PATCH", "/settings", {
      speed: { concurrency: 2, quietHours: { from: "01:00", to: "02:00" } },
      files: { kinds: { llms: false }, feedSize: 7, extraFeeds: [{ name: "de", language: "de" }] },
      crawl: { dropParameters: ["ref, sort"] },
      access: {
        user: "baker",
        password: "old secret",
        headers: [{ name: "X-Key", value: "a:b" }],
        expires: "2030-01-02",
      },
    });
    const before = web.site();
    expect(before.settings).toMatchObject({ speed: { concurrency: 2 }, crawl: { dropParameters: ["ref", "sort"] } });

    const { body } = await editor("PATCH", "/settings", {
      general: { name: "Bakery", tags: ["Retainer ", "retainer"] },
      files: { kinds: { rss: false }, sections: [{ name: "blog", patterns: ["/blog/*"] }] },
      guard: { lossPercent: 10 },
    });
    const { files, guard } = before.settings;
    expect(web.site().settings).toEqual({
      ...before.settings,
      files: { ...files, kinds: { ...files.kinds, rss: false }, sections: [{ name: "blog", patterns: ["/blog/*"] }] },
      guard: { ...guard, lossPercent: 10 },
    });
    expect(body).toMatchObject({
      general: { name: "Bakery", tags: ["retainer"] },
      warnings: [expect.stringContaining("/blog/*")],
    });
    expect([body.speed, body.access, body.general.publicUrl]).toEqual([undefined, undefined, undefined]);
    expect(logged().slice(-3)).toMatchObject(Array(3).fill({ kind: "site.settings", actorName: "Test editor" }));

    const [stored, entries] = [web.site(), logged().length];
    const {
      access: { hasPassword, ...access },
      ...rest
    } = (await admin("GET", "/settings")).body;
    expect([hasPassword, access.headers, access.expires]).toEqual([true, [{ name: "X-Key" }], "2030-01-02"]);
    expect((await admin("PATCH", "/settings", { ...rest, access })).status).toBe(200);
    expect([web.site(), logged().length]).toEqual([stored, entries]);

    await admin("PATCH", "/settings", { access: { password: "new secret" } });
    expect(readAccess(web.site())).toEqual({
      ...readAccess(stored),
      basicAuth: { user: "baker", password: "new secret" },
    });
  });

  test("a request with any fault or forbidden field saves nothing", async () => {
    const before = [web.site(), logged()];
    for (const [call, patch, expected] of [
      [admin, { files: { kinds: { xls: true } } }, invalid("files.kinds.xls")],
      [admin, { files: { baseUrl: "https://other.test/" } }, invalid("files.baseUrl")],
      [admin, { files: { extraFeeds: [{ name: "all" }] } }, invalid("files.extraFeeds.patterns")],
      [admin, { speed: { concurrency: 65 } }, invalid("speed.concurrency")],
      [admin, { access: { headers: [{ name: "A", value: "b\nHost: c" }] } }, invalid("access.headers.value")],
      [admin, { access: { user: "a:b" } }, refusal(400, "bad-user")],
      [admin, { files: { kinds: { xml: false, text: false } } }, refusal(400, "no-sitemap")],
      [admin, { files: { sections: Array(2).fill({ name: "a", patterns: ["/a"] }) } }, refusal(400, "name-taken")],
      [admin, { speed: { quietHours: { from: "01:00", to: "01:00" } } }, refusal(400, "bad-quiet-hours")],
      [admin, { monitoring: { keyPages: ["/nowhere"] } }, refusal(400, "not-a-page")],
      [admin, { general: { name: "Renamed", tags: ["x".repeat(41)] } }, refusal(400, "bad-tag")],
      [admin, { dates: { contentSelector: "[" } }, { status: 400 }],
      [editor, { speed: { concurrency: 1 } }, refusal(403, "not-allowed")],
      [editor, { access: { allowPrivate: true } }, refusal(403, "not-allowed")],
      [editor, { general: { publicUrl: "https://other.test/" } }, refusal(403, "not-allowed")],
    ]) {
      const answer = await call("PATCH", "/settings", { general: { name: "Renamed" }, ...patch });
      expect.soft(answer, JSON.stringify(patch)).toMatchObject(expected);
    }
    expect([web.site(), logged()]).toEqual(before);
  });

  test("it waits for a form's save, and keeps what that stored", async () => {
    let waiting = [];
    await withEditLock("guard", web.id, async () => {
      waiting = [{ lossUrls: 3 }, { lossPercent: 4 }].map((guard) => editor("PATCH", "/settings", { guard }));
      await editor("PATCH", "/settings", { general: { name: "Another form" } });
      expect(web.site().settings.guard).toMatchObject({ lossUrls: 10, lossPercent: 30 });
    });
    await Promise.all(waiting);
    expect(web.site().settings.guard).toMatchObject({ lossUrls: 3, lossPercent: 4 });
  });
});

test("the schedule is changed field by field, and only an administrator sets its secrets", async () => {
  await editor("PATCH", "/schedule", { time: "04:30", recipients: ["Ann <ANN@example.test>"] });
  expect((await editor("PATCH", "/schedule", { frequency: "weekly" })).body).toMatchObject({
    frequency: "weekly",
    time: "04:30",
    recipients: ["ann@example.test"],
    nextRunAt: expect.stringContaining("T04:30"),
  });
  expect((await editor("PATCH", "/schedule", { paused: true })).body).toMatchObject({ paused: true, nextRunAt: null });

  const calls = [];
  const url = `${await serve((request, response) => response.end(String(calls.push(request.url))))}/hook`;
  const webhook = { url, allowPrivate: true };
  expect(await editor("PATCH", "/schedule", { webhook: null })).toMatchObject(refusal(403, "not-allowed"));
  expect(await admin("PATCH", "/schedule", { webhook: { url } })).toMatchObject(refusal(400, "private-address"));
  expect(await admin("PATCH", "/schedule", { frequency: "cron", webhook })).toMatchObject(refusal(400, "bad-cron"));
  expect(readScheduleSecrets(web.id)).toEqual({});
  await admin("PATCH", "/schedule", { webhook, heartbeat: webhook, recipients: [] });
  const { body } = await admin("PATCH", "/schedule", { heartbeat: null });
  expect(body).toMatchObject({ webhook: { host: new URL(url).host }, heartbeat: null, hasHookSecret: false });
  expect((await editor("POST", "/schedule/test-alert")).status).toBe(200);
  expect(calls).toEqual(["/hook"]);
});

test("a delivery is verified and changed, and its secret and tick never follow it to another server", async () => {
  expect((await editor("POST", "/delivery/verify")).status).toBe(202);
  await work();
  const { body: seen } = await editor("GET", "/delivery");
  expect([seen.status, seen.verifiedVersion, seen.setup]).toEqual(["live", 1, undefined]);

  const [first, second] = [await bucket(), await bucket()];
  expect(await admin("PATCH", "/delivery", { method: { kind: "zip", host: "a" } })).toMatchObject(
    invalid("method.host"),
  );
  expect(await admin("PATCH", "/delivery", { secret: { password: "a" } })).toMatchObject(invalid("secret"));
  expect(await admin("PATCH", "/delivery", { method: { kind: "sftp", user: "a" } })).toMatchObject(
    invalid("method.host"),
  );
  expect((await admin("POST", "/delivery/test", toBucket(first, "key"))).body.place).toContain("site");
  expect((await admin("GET", "/delivery")).body.kind).toBe("served");

  await admin("PATCH", "/delivery", toBucket(first, "key"));
  const { setup } = (await admin("PATCH", "/delivery", { method: { path: "/maps/" } })).body;
  expect(setup).toMatchObject({
    method: { kind: "s3", bucket: "site", path: "maps" },
    hasSecret: true,
    allowPrivate: true,
  });

  const method = { endpoint: second.endpoint };
  for (const request of [
    ["PATCH", "/delivery"],
    ["POST", "/delivery/test"],
  ]) {
    expect(await admin(...request, { method, allowPrivate: true })).toMatchObject(refusal(400, "no-secret"));
    expect(await admin(...request, { method, secret: { password: "other" } })).toMatchObject(
      refusal(400, "private-address"),
    );
  }
  expect([second.requests, (await admin("GET", "/delivery")).body.setup]).toEqual([0, setup]);
  await work();
  expect((await editor("GET", "/delivery")).body.deliveredVersion).toBe(1);
});

test("engines are turned on, tested, turned off and removed, each by the role that may", async () => {
  const address = await serve((_request, response) => response.end());
  await setServiceAddresses({ indexnow: { address, allowPrivate: true } }, EDITOR);
  const { body: indexNow } = await editor("POST", "/engines", { kind: "indexnow" });
  await work();
  expect((await editor("GET", "/versions/2")).body.files[0].kind).toBe("key");
  expect((await editor("PATCH", `/engines/${indexNow.id}`, { enabled: false })).body.enabled).toBe(false);

  const accountId = await addBingAccount();
  const [{ id: property }] = (await admin("GET", `/engines/accounts/${accountId}/properties`)).body.items;
  const link = { kind: "bing", accountId, property };
  for (const body of [link, { kind: "websub", address }, { kind: "ping", address }])
    expect(await editor("POST", "/engines", body)).toMatchObject(refusal(403, "not-allowed"));
  expect(await editor("POST", "/engines", { kind: "indexnow", address })).toMatchObject(invalid("address"));
  expect(await admin("POST", "/engines", { ...link, address })).toMatchObject(invalid("address"));
  expect(await admin("POST", "/engines", { ...link, kind: "yandex" })).toMatchObject(refusal(404, "no-such-account"));
  const { body: bing } = await admin("POST", "/engines", link);
  expect((await editor("POST", `/engines/${bing.id}/test`)).body.accepted).toBe(true);

  await admin("DELETE", `/engines/${indexNow.id}`);
  expect((await editor("GET", "/engines")).body.items).toMatchObject([{ kind: "bing", enabled: true, property }]);
  expect(await editor("PATCH", `/engines/${indexNow.id}`, { enabled: true })).toMatchObject(
    refusal(404, "no-such-engine"),
  );

  const busy = await serve((_request, response) => response.writeHead(503).end());
  const { body: ping } = await admin("POST", "/engines", { kind: "ping", address: busy, allowPrivate: true });
  expect((await editor("POST", `/engines/${ping.id}/test`)).body.remedy).toBe("Try again later.");
});

test("changes are filtered and paged, versions compared and restored, and health explained", async () => {
  Object.assign(web.texts, { "/prices": "Cake and buns are sold here now, in place of bread", "/new": "Just opened" });
  web.overrides.set("/old", null);
  await web.republish();

  const { body: changes } = await editor("GET", "/changes?perPage=2");
  expect(changes).toMatchObject({ total: 3, nextPage: 2, counts: { new: 1, changed: 1, removed: 1 } });
  expect((await editor("GET", "/changes?to=2001-01-01")).body.items).toEqual([]);
  expect(await editor("GET", "/changes?status=newer")).toMatchObject(invalid("status"));
  const [edit] = (await editor("GET", "/changes?status=changed&s=prices")).body.items;
  expect(edit).toMatchObject({ path: "/prices", edits: [{ removed: ["Bread costs 3"] }] });
  await editor("POST", "/changes/dismiss", { pageId: edit.pageId, eventId: edit.eventId });
  expect((await editor("GET", "/changes?status=changed")).body.items[0].dismissed).toBe(true);

  expect((await editor("GET", "/health")).body.state).toBe("checking");
  await vi.waitUntil(
    async () => work().then(async () => (await editor("GET", "/health")).body.state === "current"),
    30_000,
  );
  expect((await editor("GET", "/health")).body.checks).toContainEqual(
    expect.objectContaining({ topic: "broken-links", count: 1 }),
  );
  expect((await editor("GET", "/health/findings?topic=broken-links")).body.items).toMatchObject([{ path: "/old" }]);

  const { body: compared } = await editor("GET", "/versions/compare");
  expect(compared).toMatchObject({ from: 1, to: 2, status: "added", items: [{ url: `${web.origin}/new` }] });
  expect((await editor("GET", "/versions/compare?from=2&to=1&reason=not-found")).body).toMatchObject({
    total: 1,
    items: [{ url: `${web.origin}/old` }],
  });
  expect(await editor("GET", "/versions/compare?to=9")).toMatchObject(refusal(404, "no-such-version"));
  expect((await admin("POST", "/versions/1/restore")).status).toBe(202);
  await work();
  expect((await editor("GET", "/versions?perPage=1")).body).toMatchObject({
    total: 3,
    publishingPaused: true,
    items: [{ number: 3, live: true, cause: "restore", restoredFrom: 1 }],
  });
  await editor("POST", "/versions/resume");
  expect(web.site().publishingPaused).toBe(false);
});

test("no answer, error, log entry or description gives a secret back", async () => {
  const planted = (name) => `PLANTED${name}0123456789abcdef0123456789`;
  const storage = await bucket();
  // It refuses, and repeats the URL that it was called at.
  const echo = await serve((request, response) => response.writeHead(400).end(`Refused ${request.url}`));
  const target = (name) => ({ url: `${echo}/${planted(name)}`, allowPrivate: true });
  const link = { kind: "bing", accountId: await addBingAccount(), property: web.root };
  const writes = [
    [
      "PATCH",
      "/settings",
      { access: { user: "a", password: planted("a"), headers: [{ name: "Cookie", value: planted("b") }] } },
    ],
    ["PATCH", "/schedule", { webhook: target("c"), heartbeat: target("d"), hookSecret: planted("e") }],
    ["POST", "/engines", { kind: "ping", address: `${echo}/ping?key=${planted("f")}`, allowPrivate: true }],
    ["POST", "/engines", link],
    ["POST", "/engines/accounts", { kind: "yandex", secret: planted("g") }],
    ["POST", "/submit"],
  ];
  for (const write of writes) expect((await admin(...write)).status, write[1]).toBeLessThan(300);
  await work();
  expect((await admin("PATCH", "/delivery", toBucket(storage, planted("h")))).status).toBe(200);
  storage.refusesWith = planted("h");
  await work();
  const failures = [
    ["POST", "/schedule/test-alert"],
    ["POST", "/delivery/test"],
    ["PATCH", "/delivery", { method: { path: "other" } }],
    [
      "PATCH",
      "/delivery",
      {
        method: { kind: "sftp", host: "127.0.0.1", port: Number(new URL(echo).port), user: "a" },
        secret: { privateKey: planted("i") },
      },
    ],
    ["PATCH", "/settings", { access: { headers: [{ name: "Host", value: planted("j") }] } }],
    ["PATCH", "/schedule", { webhook: { url: `ftp://${planted("k")}` } }],
    ["POST", "/engines", { kind: "ping", address: `ftp://127.0.0.1/?key=${planted("l")}` }],
    ["POST", "/engines/accounts", { kind: "google", secret: `{"private_key": ${planted("m")}}` }],
  ];
  for (const failure of failures) expect((await admin(...failure)).body, failure[1]).toHaveProperty("error");
  await admin("POST", "/engines/1/test");

  const document = openApiDocument();
  for (const [template, { get }] of Object.entries(document.paths)) {
    const path = template.replace("/sites/{siteId}", "");
    if (!get || path === template) continue;
    const query = path.endsWith("/findings") ? "?topic=orphans" : "";
    const statuses = [];
    for (const id of path.includes("{id}") ? [1, 2, 3] : [0])
      statuses.push((await admin("GET", path.replace("{id}", id) + query)).status);
    expect(statuses, path).toContain(200);
  }
  const secrets = new RegExp(`planted|${BING_KEY}`, "i");
  expect(answers.filter((text) => secrets.test(text))).toEqual([]);
  expect(JSON.stringify([logged(), document])).not.toMatch(secrets);
  expect(answers.join()).toMatch(/"hasPassword":true/);
});
