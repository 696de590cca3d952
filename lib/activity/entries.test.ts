import { expect, test } from "vitest";
import { createAccount } from "@/e2e/support/accounts";
import { crawledSite, html, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/sites";
import { editScheduleSecrets } from "../alerts/secrets-log";
import { createToken, tokenUser } from "../auth/tokens";
import { removeUsers, updateUser } from "../auth/users";
import { DAY } from "../base/clock";
import { chooseDelivery } from "../deliver/choose";
import { JobRunner } from "../jobs/runner";
import { chooseUrls } from "../pages/choices/choices";
import { addRule, updateRule } from "../pages/rules/rules";
import { interruptCrawl } from "../pipeline/crawling";
import { generateSite } from "../pipeline/generate";
import { PIPELINE_HANDLERS } from "../pipeline/handlers";
import { requestCrawl } from "../pipeline/requests";
import { publishSite } from "../publish/publish";
import { deleteSite, requestDeletion } from "../sites/delete";
import { renameSite, saveAccess } from "../sites/edit";
import { recordSettingsChange } from "../sites/settings-log";
import { getSite, updateSettings } from "../sites/site";
import { listActivity } from "../store/activity";
import { sql } from "../store/database/sql";
import { listRules } from "../store/rules";
import { turnOnEngine } from "../submit/engines/manage";
import { changesBetween } from "./changes";
import { peopleInLog } from "./people";
import { COMMAND_LINE, recordActivity } from "./record";

freshDataFolder();

const entries = async (query = {}, scope = "all") => (await listActivity(scope, { take: 50, ...query })).rows;
const lastChanges = async () =>
  (await entries())[0].changes.map(({ label, before, after }) => `${label}: ${before} → ${after}`);
const crawlEntries = async () =>
  (await entries({ order: "asc" })).flatMap(({ kind, summary }) => (kind === "crawl" ? summary : []));
const work = () => new JobRunner(PIPELINE_HANDLERS).drain();

test("a deleted site's entries stay under its name, with nothing to undo, and its members no longer see them", async () => {
  const { id } = await storedSite("https://own.test");
  const member = await createAccount("editor", [id]);
  await addRule(getSite(id), { pattern: "/tag/*", action: "exclude" }, COMMAND_LINE);
  await renameSite(getSite(id), "Bakery");
  await requestDeletion(getSite(id), COMMAND_LINE);
  await deleteSite(id);
  expect(await entries({ s: "bakery" })).toMatchObject([
    { summary: "Deleted Bakery (https://own.test/).", siteId: null, siteName: "Bakery" },
    { summary: "Added the rule “/tag/*”.", siteId: null, siteName: "Bakery", undoable: false },
  ]);
  expect(await entries({}, { userId: member.id })).toEqual([]);
});

test("people are known by id: through a change of name, beside a namesake, and once removed", async () => {
  await createAccount("administrator");
  const [one, other] = [await createAccount("editor"), await createAccount("editor")];
  const rename = (user) => updateUser(user.id, { ...user, name: "Command line", siteIds: [] }, COMMAND_LINE);
  const act = (actor, summary) => recordActivity({ siteId: null, actor, kind: "test", summary });
  await act(one, "Before.");
  await rename(one);
  expect(await lastChanges()).toEqual([`Name: ${one.name} → Command line`]);
  await rename(other);
  await act({ ...one, name: "Command line" }, "After.");
  await act({ ...other, name: "Command line" }, "The namesake's.");
  expect(await entries({ actor: one.id })).toMatchObject([
    { summary: "After.", actorName: "Command line" },
    { summary: "Before.", actorName: "Command line" },
  ]);
  expect((await entries({ actor: "Command line" })).map(({ kind }) => kind)).not.toContain("test");
  expect((await peopleInLog("all")).filter(({ value }) => value === one.id)).toEqual([
    { value: one.id, label: `Command line (${one.email})` },
  ]);
  await removeUsers([other.id], COMMAND_LINE);
  expect(await entries({ actor: other.id })).toMatchObject([{ actorName: "Command line (removed)" }]);
});

test("what a token did is marked, also when the worker does it later", async () => {
  const web = await crawledSite(withHome({}));
  const user = await createAccount("administrator");
  await requestCrawl(web.id, await tokenUser(await createToken(user, "Deploy")));
  await work();
  expect(await entries({ actor: user.id })).toMatchObject([
    { summary: "Crawled 1 URL.", tokenName: "Deploy" },
    { summary: "Created the API token “Deploy”.", tokenName: null },
  ]);
});

test("an edit gives each value before and after, and no secret; one that changes nothing is not logged", async () => {
  const { id } = await storedSite("https://own.test");
  async function save(edit) {
    const before = getSite(id);
    await edit(before);
    await recordSettingsChange(before, COMMAND_LINE, "some");
  }
  await save(() => updateSettings(id, { speed: { concurrency: 2 }, listing: { reviewNewUrls: true } }));
  expect(await lastChanges()).toEqual(["Requests at once: 8 → 2", "Review new URLs: Off → On"]);
  await save(() => updateSettings(id, { speed: { concurrency: 2 } }));
  expect(await entries({ s: "settings" })).toHaveLength(1);
  expect(await entries({ s: "at once" })).toHaveLength(1);
  expect(await entries({ s: "label" })).toHaveLength(0);

  await save((site) => saveAccess(site, { user: "ann", password: "hunter1", headers: "Cookie: hunter2" }));
  expect(await lastChanges()).toEqual(["User name: None → ann", "Password: None → Set", "Header Cookie: None → Set"]);
  await save((site) => saveAccess(site, { user: "ann", password: "hunter3", headers: "Cookie:" }));
  expect(await lastChanges()).toEqual(["Password: Set → Changed"]);
  await editScheduleSecrets(id, { webhook: { url: "https://chat.test/hunter4", allowPrivate: false } }, COMMAND_LINE);
  expect(await lastChanges()).toEqual(["Webhook host: None → chat.test", "Webhook URL: None → Set"]);
  expect(JSON.stringify(sql("SELECT * FROM Activity").all())).not.toContain("hunter");

  await addRule(getSite(id), { pattern: "/a/*", action: "exclude" }, COMMAND_LINE);
  await updateRule(getSite(id), (await listRules(id))[0].id, { pattern: "/b/*", action: "skip" }, COMMAND_LINE);
  expect(await lastChanges()).toEqual(["Pattern: /a/* → /b/*", "Action: exclude → don't fetch"]);

  const [first, second] = [scratchFolder(), scratchFolder()];
  for (const path of [first, second]) {
    await chooseDelivery(getSite(id), { method: { kind: "folder", path } }, COMMAND_LINE);
  }
  expect(await lastChanges()).toEqual([`Folder: ${first} → ${second}`]);
  await chooseDelivery(getSite(id), { method: { kind: "served", onSiteHost: false } }, COMMAND_LINE);
  expect(await lastChanges()).toContain("Sitemaps appear: None → At Mapwright's URL");
});

test("so does an edit of a URL or of an engine", async () => {
  const web = await crawledSite(withHome({ "/a": html("A") }));
  await web.crawl();
  const prioritise = (paths, priority) => chooseUrls(web.site(), { paths }, { kind: "edit", priority }, COMMAND_LINE);
  await prioritise(["/", "/a"], 0.5);
  expect(await lastChanges()).toEqual(["Priority: Each URL's own → 0.5"]);
  await prioritise(["/a"], 0.8);
  expect(await lastChanges()).toEqual(["Priority: 0.5 → 0.8"]);
  for (const allowPrivate of [false, true]) {
    await turnOnEngine(web.id, { kind: "websub", address: `${web.origin}/hub`, allowPrivate }, COMMAND_LINE);
  }
  expect(await lastChanges()).toEqual(["Private address: Off → On"]);
});

test("a long list shows what differs", () => {
  const kept = ["a", "b", "c", "d"];
  expect(changesBetween({ List: kept }, { List: [...kept, "e"] })).toEqual([
    { label: "List", before: "4 items", after: "e and 4 others" },
  ]);
});

test("a crawl that fails, is paused, resumed or stopped is logged as such", async () => {
  const web = await crawledSite({ otherwise: { status: 403 } });
  async function crawl(interruption) {
    web.pages["/a"] = async () => {
      if (!interruption) return html("A");
      await interruptCrawl(web.site(), interruption, COMMAND_LINE);
    };
    await requestCrawl(web.id, COMMAND_LINE);
    await work();
  }
  await crawl();
  Object.assign(web.pages, withHome({ "/a": "" }), { otherwise: { status: 404 } });
  await crawl("pause");
  await crawl("stop");
  await crawl();
  expect(await crawlEntries()).toEqual([
    expect.stringMatching(/^The crawl failed\. .*403/),
    "Paused the crawl.",
    "The crawl was resumed after 1 URL.",
    "Stopped the crawl.",
    "The crawl was stopped after 1 URL.",
    "Crawled 2 URLs.",
  ]);
});

test("generate, which has no worker, prunes the log", async () => {
  const web = await crawledSite(withHome({}));
  await recordActivity({ siteId: web.id, actor: COMMAND_LINE, kind: "crawl", summary: "Long ago." });
  sql("UPDATE Activity SET at = ?").run(Date.now() - 181 * DAY);
  const publish = (site) => publishSite(site, { actor: COMMAND_LINE });
  await generateSite(web.id, { out: scratchFolder(), overrides: {}, crawl: {}, publish, report: async () => true });
  expect(await crawlEntries()).toEqual(["Crawled 1 URL."]);
});
