import { beforeEach, describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { createAccount } from "@/e2e/support/accounts";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { entryFiles } from "@/e2e/support/entry-points";
import { fetchedSite, idsOf } from "@/e2e/support/fetched-pages";
import { undo } from "@/e2e/support/undo";
import { readMailSettings } from "@/lib/alerts/mail";
import { cookieName } from "@/lib/auth/sessions";
import { createToken } from "@/lib/auth/tokens";
import { getUser } from "@/lib/auth/users";
import { addRule, deleteRule } from "@/lib/pages/rules/rules";
import { readSetup } from "@/lib/pages/setup/file";
import { siteSettings } from "@/lib/settings/site-settings";
import { getSite } from "@/lib/sites/site";
import { sql } from "@/lib/store/database/sql";
import { readChoice } from "@/lib/store/pages/choices";
import { listRules } from "@/lib/store/rules";
import { write } from "@/lib/store/transaction";
import { ruleEndpoints } from "@/lib/web/api/rules";
import { siteEndpoints } from "@/lib/web/api/sites";

const visitor = vi.hoisted(() => ({ token: undefined }));

vi.mock("next/cache", () => ({ refresh() {} }));
vi.mock("next/headers", () => ({
  headers: async () => new Headers(),
  cookies: async () => ({ get: (name) => (name === cookieName(false) ? { value: visitor.token } : undefined) }),
}));
vi.mock("node:dns/promises", () => ({ lookup: () => Promise.reject(new Error("This test looks up no names.")) }));

const actions = Object.assign(
  {},
  ...(await Promise.all(entryFiles.action.map((file) => import(/* @vite-ignore */ `@/${file}`)))),
);

freshDataFolder();
let siteId: number;
let user: Awaited<ReturnType<typeof createAccount>>;
const site = () => getSite(siteId);
beforeEach(async () => {
  siteId = (await fetchedSite({ "/a": { date: Date.UTC(2025, 0, 1, 9, 30, 42) } })).id;
  user = await createAccount("administrator");
  visitor.token = user.token;
});

function entriesOf(values, prefix = "") {
  return Object.entries(values).flatMap(([key, value]) => {
    if (Array.isArray(value)) return [[prefix + key, value.join("\r\n")]];
    if (value && typeof value === "object") return entriesOf(value, `${prefix}${key}.`);
    return [[prefix + key, String(value ?? "")]];
  });
}

/** Opens a form, and returns its Save, which sends every field as a browser does. */
async function open(name, values = {}, blanks = {}) {
  const action = actions[name];
  let revision = await action.edits.revision({ intent: "save", ...values }, { site: site(), user });
  const shown = { ...blanks, ...Object.fromEntries(entriesOf(revision)) };
  return async (typed = {}) => {
    const form = new FormData();
    for (const [field, value] of Object.entries({ ...shown, ...typed })) form.append(field, value);
    const result = await action({ siteId, ...values, revision }, form);
    revision = result.revision ?? revision;
    return result;
  };
}

const page = () => ({ id: idsOf(site(), "/a")[0] });
async function rule() {
  await addRule(site(), { pattern: "/tag/*", action: "exclude" }, user);
  return { id: (await listRules(siteId))[0].id };
}
async function section() {
  await actions.saveSection({ siteId, name: "blog", patterns: ["/blog/*"] });
  return { replaces: "blog" };
}

describe("two tabs", () => {
  const none = () => ({});
  test.each([
    ["saveGeneralSettings", none, ["name", "One", "Two"], ["timeZone", "Europe/Rome"]],
    ["saveCrawlSettings", none, ["speed.timeout", "11", "12"], ["listing.listNofollow", "true"]],
    ["saveSchedule", none, ["time", "04:00", "05:00"], ["recipients", "a@example.com\r\nb@example.com"]],
    ["saveOrPreview", () => ({ page: "" }), ["contentSelector", "main", "article"], ["ignoreSelectors", ".ad"]],
    ["saveFiles", none, ["feedSize", "10", "20"], ["kinds.atom", "false"]],
    ["saveSafetyCheck", none, ["lossPercent", "10", "20"], ["lossUrls", "7"]],
    ["editUrl", page, ["note", "One", "Two"], ["priority", "0.3"]],
    ["changeRule", rule, ["note", "One", "Two"], ["pattern", "/tags/*"]],
    ["saveMail", () => ({ password: "" }), ["from", "a@example.com", "b@example.com"], ["port", "465"]],
    ["saveSettings", none, ["publicAddress", "https://a.test", "https://b.test"], ["proxyAddress", "http://p.test:1"]],
  ])("%s keeps another's field, and refuses to overwrite it unseen", async (name, given, [field, one, two], other) => {
    const values = await given();
    const stored = async () =>
      Object.fromEntries(
        entriesOf(await actions[name].edits.revision({ intent: "save", ...values }, { site: site(), user })),
      );
    const [first, second, third] = [await open(name, values), await open(name, values), await open(name, values)];
    expect(await first({ [field]: one })).toMatchObject({ ok: true });
    expect(await second({ [other[0]]: other[1] })).toMatchObject({ ok: true, notice: expect.stringContaining("kept") });
    expect(await stored()).toMatchObject({ [field]: one, [other[0]]: other[1] });

    const refused = await third({ [field]: two });
    expect(refused).toMatchObject({ kind: "edit-conflict", fields: { [field]: expect.stringContaining(`“${one}”`) } });
    expect([Object.keys(refused.fields), (await stored())[field]]).toEqual([[field], one]);
    expect(await third({ [field]: two })).toMatchObject({ ok: true });
    expect(await stored()).toMatchObject({ [field]: two, [other[0]]: other[1] });
  });

  test("the public URL and the name are saved apart, and neither form undoes the other", async () => {
    const [staging, general] = [await open("savePublicUrl"), await open("saveGeneralSettings")];
    expect(await staging({ publicUrl: "https://public.test/" })).toMatchObject({ ok: true });
    expect(await general({ name: "Renamed" })).toMatchObject({ ok: true });
    expect(site()).toMatchObject({ name: "Renamed", settings: { general: { publicUrl: "https://public.test/" } } });
  });

  test("of two saves at the same moment, one is refused", async () => {
    const tabs = [await open("saveGeneralSettings"), await open("saveGeneralSettings")];
    const results = await Promise.all(tabs.map((save, index) => save({ name: `Name ${index}` })));
    expect(results.map(({ ok }) => ok).sort()).toEqual([false, true]);
    expect(site().name).toBe(`Name ${results.findIndex(({ ok }) => ok)}`);
  });

  test("an old tab gives no role back", async () => {
    const { id: userId } = await createAccount("administrator");
    const [first, second] = [await open("saveUser", { userId }), await open("saveUser", { userId })];
    await first({ role: "viewer" });
    await second({ name: "Renamed" });
    expect(await getUser(userId)).toMatchObject({ name: "Renamed", role: "viewer" });
  });

  test("a password is not merged onto a server that somebody else named", async () => {
    const login = { host: "one.test", user: "ed", password: "first", from: "a@example.com" };
    await (await open("saveMail"))(login);
    const [first, second] = [await open("saveMail"), await open("saveMail")];
    await first({ host: "two.test", password: "second" });
    const refused = await second({ password: "meant for one.test" });
    expect(refused.fields.host).toContain("“two.test”");
    expect(refused.notice).toContain("A password or key was changed.");
    expect(readMailSettings().host).toBe("two.test");
  });

  test("a delivery is saved whole or not at all", async () => {
    const [first, second] = [await open("saveDelivery"), await open("saveDelivery")];
    expect(await first({ "method.kind": "own", "method.url": "https://example.test/one.xml" })).toMatchObject({
      ok: true,
    });
    expect(await second({ "method.kind": "zip" })).toMatchObject({ kind: "edit-conflict" });
  });

  test("a form does not bring back the rule or section that it was opened on", async () => {
    const { id } = await rule();
    const [saveRule, saveSection] = [await open("changeRule", { id }), await open("saveSection", await section())];
    await deleteRule(site(), id, user);
    await actions.removeItem({ siteId, list: "sections", name: "blog" });
    expect([(await saveRule()).kind, (await saveSection()).kind]).toEqual(["no-such-rule", "edit-conflict"]);
    expect([await listRules(siteId), site().settings.files.sections]).toEqual([[], []]);
  });

  test("a field that a form sent unchanged does not stand in the way of another's Undo", async () => {
    const noted = await (await open("editUrl", page()))({ note: "Ask legal" });
    await (await open("editUrl", page()))({ priority: "0.3" });
    expect((await undo(noted)).leftAlone).toEqual([]);
    expect(readChoice(siteId, "/a")).toMatchObject({ note: null, priority: 0.3 });
  });

  test("Set Date, saved unchanged, moves no date: not by its seconds, nor back from a newer one", async () => {
    const date = () => sql("SELECT date FROM Page").pluck().get();
    const save = await open("setDate", { pageId: page().id });
    await save();
    expect(date()).toBe(Date.UTC(2025, 0, 1, 9, 30, 42));
    await write(() => sql("UPDATE Page SET date = ?").run(Date.UTC(2025, 5, 1, 1, 1, 1)));
    await save();
    expect(date()).toBe(Date.UTC(2025, 5, 1, 1, 1, 1));
  });
});

async function callApi(endpoint, body, id = "0") {
  const headers = { authorization: `Bearer ${await createToken(user, "Test")}` };
  const request = new Request("http://localhost/", { method: "POST", headers, body: JSON.stringify(body) });
  return (await endpoint(request, { params: Promise.resolve({ siteId: String(siteId), id }) })).status;
}

test("the API edits with no revision", async () => {
  const { id } = await rule();
  expect(await callApi(ruleEndpoints.replaceRule, { pattern: "/b", action: "skip" }, String(id))).toBe(200);
  expect(await listRules(siteId)).toMatchObject([{ id, pattern: "/b" }]);
});

const setupFile = (settings) => Buffer.from(JSON.stringify({ format: "mapwright-site-setup", version: 1, settings }));

describe("numbers", () => {
  function unbounded(schema, name) {
    const parts = [...(schema.anyOf ?? schema.oneOf ?? []), ...(schema.items ? [schema.items] : [])];
    const { type, minimum = schema.exclusiveMinimum, maximum } = schema;
    return [
      ...(/integer|number/.test(type) && !(minimum >= 0 && maximum < 2 ** 31) ? [name] : []),
      ...parts.flatMap((part) => unbounded(part, name)),
      ...Object.entries(schema.properties ?? {}).flatMap(([key, field]) => unbounded(field, `${name}.${key}`)),
    ];
  }

  test("every setting and every field of an action has bounds, unless it names a record", () => {
    const schemas = [["settings", siteSettings], ...Object.entries(actions).map(([name, { input }]) => [name, input])];
    const found = schemas.flatMap(([name, schema]) =>
      unbounded(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), name),
    );
    expect(found.filter((name) => !/(\.id|Id)s?$|^restore\.number$/.test(name))).toEqual([]);
  });

  test("too large a one is refused by a form, the API and a file, and a blank one resets nothing", async () => {
    await (await open("saveCrawlSettings"))({ "speed.timeout": "45" });
    const save = await open("saveCrawlSettings");
    expect((await save({ "speed.timeout": "9999999" })).fields).toEqual({ "speed.timeout": "Give 3600 or less." });
    expect((await save({ "speed.timeout": "" })).fields).toEqual({ "speed.timeout": "Give a number." });
    expect(site().settings.speed.timeout).toBe(45);
    const tooDeep = { pattern: "*", action: "exclude", conditions: { minDepth: 1e12 } };
    expect(await callApi(ruleEndpoints.addRule, tooDeep)).toBe(400);
    expect(() => readSetup(setupFile({ speed: { timeout: 9_999_999 } }))).toThrow("3600");
  });

  test("a blank Rows per page is refused", async () => {
    const form = new FormData();
    form.set("perPage", "");
    expect((await actions.saveRowsPerPage({ screen: "activity" }, form)).fields).toEqual({ perPage: "Give a number." });
  });

  test("what was stored out of range opens as the nearest value that is allowed", async () => {
    const { id } = await rule();
    const settings = { speed: { timeout: 9_999_999, requestsPerMinute: 1e-9 }, files: { feedTitle: "Two\nlines" } };
    await write(() => {
      sql("UPDATE Site SET settings = ?").run(JSON.stringify(settings));
      sql(`UPDATE Rule SET conditions = '{"maxWords":1e12}' WHERE id = ?`).run(id);
    });
    expect(site().settings).toMatchObject({
      speed: { timeout: 3600, requestsPerMinute: 0.02 },
      files: { feedTitle: "Two lines" },
    });
    expect(await listRules(siteId)).toMatchObject([{ conditions: { maxWords: 1_000_000 } }]);
    expect(await (await open("saveCrawlSettings"))()).toMatchObject({ ok: true });
  });
});

test("no typed name takes a control character", async () => {
  const named = Object.entries(actions).flatMap(([action, { input }]) =>
    Object.entries(input.shape ?? {})
      .filter(([field]) => /^(name|title|user)$|(Name|Title|User)$/.test(field))
      .map(([field, schema]) => ({ id: `${action}.${field}`, schema })),
  );
  const lax = named.filter(({ schema }) =>
    ["a\0b", "a\nb", "a\u001b[2Jb", "a\u202eb"].some((name) => schema.safeParse(name).success),
  );
  expect(named.length).toBeGreaterThan(15);
  // These pick something that has a name already.
  expect(lax.map(({ id }) => id).sort()).toEqual(["decideCleanup.name", "removeItem.name"]);
  expect(await callApi(siteEndpoints.addSite, { address: "https://example.test/", name: "a\u0007b" })).toBe(400);
  const extraFeeds = [{ name: "blog", title: "a\u0007b" }];
  expect(() => readSetup(setupFile({ files: { extraFeeds } }))).toThrow("control characters");
});
