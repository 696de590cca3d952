import { expect, test } from "vitest";
import { googleStandIn } from "@/e2e/engines/google";
import { EDITOR, GOOGLE_ACCOUNT } from "@/e2e/engines/website";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite, putFetched, verdicts } from "@/e2e/support/fetched-pages";
import { serve } from "@/e2e/support/loopback";
import { undo } from "@/e2e/support/undo";
import { readMailSettings, saveMailSettings } from "../../alerts/mail";
import { JobRunner } from "../../jobs/runner";
import { addRule } from "../../pages/rules/rules";
import { getSite, updateSettings } from "../../sites/site";
import { listActivity } from "../../store/activity";
import { currentRules } from "../../store/rules";
import { addCredential } from "../../submit/accounts/credentials";
import { setServiceAddresses } from "../../submit/engines/change-endpoints";
import { enabledEngines } from "../../submit/engines/lookup";
import { switchEngine, turnOnEngine } from "../../submit/engines/manage";
import { addSite } from "../add-site";
import { applyDefaults, previewDefaults } from "./apply";
import { readDefaults, saveDefaults, siteDefaults } from "./defaults";
import { linkAccountsHandler } from "./engines";
import { DEFAULT_PARTS } from "./plan";

freshDataFolder();

const save = (defaults) => saveDefaults(siteDefaults.parse(defaults), EDITOR);
const rules = ({ id }) => currentRules(id).map(({ action, pattern }) => `${action} ${pattern}`);
const schedule = ({ id }) => getSite(id).settings.schedule;
const engines = ({ id }) => enabledEngines(id).map(({ kind }) => kind);
const activity = async () => (await listActivity("all", { take: 50 })).rows.map(({ summary }) => summary);
const loopbackSite = () => serve((_request, response) => response.end());
const add = async (address) => addSite({ address: address ?? (await loopbackSite()), allowPrivate: true }, EDITOR);
const request = (sites, parts = DEFAULT_PARTS) => ({ siteIds: sites.map(({ id }) => id), parts });
const apply = async (wanted) => applyDefaults(wanted, (await previewDefaults(wanted)).approval, EDITOR);

test("with no defaults saved, a new site is as it always was", async () => {
  const site = await add();
  expect([rules(site), engines(site), await activity()]).toEqual([[], [], [expect.stringMatching(/^Added/)]]);
  expect(schedule(site)).toMatchObject({ frequency: "daily", publishing: "automatic", recipients: [] });
});

test("new sites get the defaults, each with a time of its own, and a site that exists does not", async () => {
  const old = await add();
  await setServiceAddresses({ indexnow: { address: await loopbackSite(), allowPrivate: true } }, EDITOR);
  await save({
    exclude: ["tag/*", "/tag/*"],
    include: ["/tag/best"],
    frequency: "weekly",
    weekday: 5,
    engines: ["indexnow"],
    recipients: ["Jo <JO@agency.test>"],
  });
  const sites = [await add(), await add()];
  for (const site of sites) {
    expect([rules(site), engines(site)]).toEqual([["include /tag/best", "exclude /tag/*"], ["indexnow"]]);
    expect(schedule(site)).toMatchObject({ frequency: "weekly", weekday: 5, recipients: ["jo@agency.test"] });
  }
  expect(new Set([old, ...sites].map((site) => schedule(site).time)).size).toBe(3);
  await add(getSite(old.id).url);
  expect([rules(old), engines(old), schedule(old).frequency]).toEqual([[], [], "daily"]);
});

test("a private site is not given a public engine, and its activity says why", async () => {
  await save({ engines: ["indexnow"] });
  expect(engines(await add())).toEqual([]);
  expect((await activity())[0]).toMatch(/^IndexNow stays off.*private/);
});

test("a new site is connected to a default account only if that lists it", async () => {
  const listed = await loopbackSite();
  const google = googleStandIn({ account: GOOGLE_ACCOUNT, properties: { [`${listed}/`]: "siteFullUser" } });
  await setServiceAddresses({ google: { address: await serve(google.handle), allowPrivate: true } }, EDITOR);
  await save({ accountIds: [await addCredential({ kind: "google", secret: GOOGLE_ACCOUNT.file }, EDITOR), 99] });
  const [site, other] = [await add(listed), await add()];
  await new JobRunner([linkAccountsHandler]).drain();
  expect(enabledEngines(site.id)).toMatchObject([{ kind: "google", property: `${listed}/` }]);
  expect(engines(other)).toEqual([]);
  expect(await activity()).toContainEqual(expect.stringMatching(/stays off.*does not list/));
});

test.each([
  [{ exclude: ["^/tag/.*$"] }, "exclude", /regular expressions/],
  [{ skip: ["https://a.test/tag/*"] }, "skip", /only one site/],
  [{ include: ["/a"], exclude: ["a"] }, "exclude", /two lists/],
  [{ recipients: ["jo"] }, "recipients", /not an e-mail/],
])("%j is refused at its field", async (typed, field, message) => {
  await expect(save(typed)).rejects.toMatchObject({ problem: { field, message: expect.stringMatching(message) } });
  expect(await readDefaults()).toEqual(siteDefaults.parse({}));
});

test("applying does what the preview counted, keeps a site's own rules and recipients, and can be undone", async () => {
  const site = await fetchedSite(["/", "/tag/a", "/tag/b", "/tag/own", "/shop/x"]);
  await addRule(site, { pattern: "/tag/own*", action: "include" }, EDITOR);
  await addRule(site, { pattern: "/shop/*", action: "include" }, EDITOR);
  await updateSettings(site.id, { schedule: { recipients: ["own@a.test"], time: "12:34" } });
  const before = [rules(site), schedule(site), verdicts(site)];
  await save({ exclude: ["/tag/*", "/shop/*"], frequency: "weekly", recipients: ["jo@agency.test"] });

  const { sites, approval } = await previewDefaults(request([site]));
  expect(sites[0].sitemap).toMatchObject({ leaves: 2, enters: 0, risky: true });
  expect(sites[0].changes.map(({ label }) => label)).toEqual(["Exclude", "Schedule", "Also alert"]);
  expect([rules(site), schedule(site), verdicts(site)]).toEqual(before);

  const done = await applyDefaults(request([site]), approval, EDITOR);
  expect(verdicts(site)).toEqual({ ...before[2], "/tag/a": "rule", "/tag/b": "rule" });
  expect(rules(site)).toEqual([...before[0], "exclude /tag/*"]);
  expect(schedule(site)).toMatchObject({
    frequency: "weekly",
    time: "12:34",
    recipients: ["own@a.test", "jo@agency.test"],
  });
  expect((await previewDefaults(request([site]))).sites[0].changes).toEqual([]);
  await undo(done);
  expect([rules(site), schedule(site), verdicts(site)]).toEqual(before);
});

test("a new exception goes above the exclusion that the site got earlier, and only the chosen part is applied", async () => {
  const site = await fetchedSite(["/", "/tag/a", "/tag/best"]);
  await save({ exclude: ["/tag/*"] });
  await apply(request([site]));
  await save({ exclude: ["/tag/*"], include: ["/tag/best"], frequency: "off", engines: ["indexnow"] });
  expect((await previewDefaults(request([site], ["rules"]))).sites[0].sitemap).toMatchObject({ leaves: 0, enters: 1 });
  await apply(request([site], ["rules"]));
  expect([verdicts(site)["/tag/best"], schedule(site).frequency, engines(site)]).toEqual(["listed", "daily", []]);
});

test("whoever got a site's alerts goes on getting them, and an engine that was turned off stays off", async () => {
  const [site, other] = [await fetchedSite(), await fetchedSite([], "https://other.test/")];
  await saveMailSettings({ ...readMailSettings(), recipients: ["all@agency.test"] }, "");
  await switchEngine(site.id, await turnOnEngine(site.id, { kind: "indexnow" }, EDITOR), false, EDITOR);
  await save({ engines: ["indexnow"], recipients: ["jo@agency.test"] });
  await apply(request([site, other]));
  expect(schedule(site).recipients).toEqual(["all@agency.test", "jo@agency.test"]);
  expect([engines(site), engines(other)]).toEqual([[], ["indexnow"]]);
});

test.each([
  ["one site gets another URL", (site) => putFetched(site, ["/tag/new"])],
  ["one site gets a rule", (site) => addRule(site, { pattern: "/x", action: "exclude" }, EDITOR)],
  ["the defaults change", () => save({ exclude: ["/tag/*"], engines: ["indexnow", "websub"] })],
])("if %s after the preview, no site is changed", async (_name, change) => {
  const sites = [await fetchedSite(["/tag/a"]), await fetchedSite(["/tag/a"], "https://other.test/")];
  await save({ exclude: ["/tag/*"], engines: ["indexnow"] });
  const { approval } = await previewDefaults(request(sites));
  await change(sites[1]);
  const { tone, preview } = await applyDefaults(request(sites), approval, EDITOR);
  expect([tone, rules(sites[0]), engines(sites[0]), verdicts(sites[1])["/tag/a"]]).toEqual([
    "warning",
    [],
    [],
    "listed",
  ]);
  expect((await applyDefaults(request(sites), preview.approval, EDITOR)).tone).toBe("success");
});
