import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite, verdicts } from "@/e2e/support/fetched-pages";
import { COMMAND_LINE as actor } from "../activity/record";
import { listRules } from "../pages/rules/rule-store";
import { addRule } from "../pages/rules/rules";
import { readSetup, writeSetup } from "../pages/setup-file";
import { getSite, updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";
import { applySetup, SETUP_WITH_SPEED_ACTIVITY, setupUndo, undoSetup } from "./apply-setup";

freshDataFolder();

const ADDRESSES = {
  general: { publicUrl: "https://secret.test/" },
  crawl: { sources: ["https://secret.test/feed"], renderHosts: ["secret.test"] },
  files: { baseUrl: "https://secret.test/", hubs: ["https://secret.test/hub"] },
  schedule: { recipients: ["someone@secret.test"] },
};
const file = (content) => Buffer.from(JSON.stringify({ format: "mapwright-site-setup", version: 1, ...content }));
const how = { settings: true, rules: "add", mayChangeSpeed: false };

test("settings and rules travel, without addresses, and speed only for an administrator", async () => {
  const source = await fetchedSite();
  await addRule(source, { pattern: "/étiquette/*", action: "exclude" }, actor);
  await updateSettings(source.id, { speed: { concurrency: 32 }, listing: { listNofollow: true } });
  const text = writeSetup(await updateSettings(source.id, ADDRESSES));
  expect(text).not.toMatch(/\.test|allowPrivate/);

  const pages = { "/étiquette/a": {}, "/own": {}, "/n": { nofollow: "<meta>" } };
  const sites = [await fetchedSite(pages, "https://one.test/"), await fetchedSite(pages, "https://two.test/")];
  await addRule(sites[0], { pattern: "/own", action: "exclude" }, actor);
  const setup = readSetup(Buffer.from(`\ufeff${text}`, "utf16le"));
  for (const _ of ["once", "again"]) {
    expect((await applySetup(sites, setup, how, actor)).notice).toContain("Crawl speed was left as it is");
  }
  expect(verdicts(sites[0])).toEqual({ "/%C3%A9tiquette/a": "rule", "/own": "rule", "/n": "listed" });
  expect([listRules(sites[1].id).length, getSite(sites[1].id).settings.speed.concurrency]).toEqual([1, 8]);

  const site = getSite(sites[0].id);
  const before = [site.settings, listRules(site.id)];
  const { undoId } = await applySetup([site], setup, { ...how, rules: "replace", mayChangeSpeed: true }, actor);
  expect([getSite(site.id).settings.speed.concurrency, verdicts(site)["/own"]]).toEqual([32, "listed"]);
  const { kind, undo } = sql("SELECT kind, undo FROM Activity WHERE id = ?").get(undoId);
  expect(kind).toBe(SETUP_WITH_SPEED_ACTIVITY);
  await undoSetup(site, setupUndo.parse(JSON.parse(undo)));
  expect([getSite(site.id).settings, listRules(site.id)]).toEqual(before);
});

test("addresses written into a file are ignored, and what it leaves out stays", async () => {
  const site = await updateSettings((await fetchedSite()).id, { listing: { reviewNewUrls: true } });
  await applySetup([site], readSetup(file({ settings: ADDRESSES, allowPrivate: true })), how, actor);
  expect(getSite(site.id)).toEqual(site);
});

test.each([
  [Buffer.from("URL\n/a"), "cannot be read as JSON"],
  [Buffer.from("{}"), "not a file of settings"],
  [file({ settings: { files: { kinds: { xml: false, text: false } } } }), "turns off every sitemap"],
  [file({ settings: { files: { stems: { rss: "sitemap" } } } }), "sitemap.xml"],
  [file({ version: 2 }), "newer Mapwright"],
  [file({ settings: { general: { timeZone: "Mars" } } }), "settings.general.timeZone"],
  [file({ rules: [{ pattern: "/a", action: "burn" }] }), "rules.0.action"],
  [file({ settings: { schedule: { frequency: "cron", cron: "* * * * *" } } }), "more often"],
])("a bad file is refused (%#), and no site changes", async (bytes, message) => {
  const site = await fetchedSite();
  await expect((async () => applySetup([site], readSetup(bytes), how, actor))()).rejects.toThrow(message);
  expect(getSite(site.id)).toEqual(site);
});
