import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { createAccount } from "@/e2e/support/accounts";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite } from "@/e2e/support/fetched-pages";
import { storedSite } from "@/e2e/support/sites";
import { fileSet, makeLive } from "@/e2e/support/versions";
import { DAY } from "../base/clock";
import { updateDelivery } from "../deliver/delivery";
import { serveFromMapwright } from "../deliver/served";
import { tagManySites } from "../pipeline/bulk";
import { deleteSite } from "../sites/delete";
import { tagsOf } from "../sites/tags";
import { sql } from "../store/database/sql";
import { backdateEndedIncident, incidentFor, openIncident, setIntended } from "../store/monitor/incidents";
import { recordProblem, recordSuccess } from "../store/statuses";
import { write } from "../store/transaction";
import { countRecentlyRepaired, incidentFeed } from "./incident-feed";
import { listSites, SITE_SORTS, siteChoices } from "./site-list";

freshDataFolder();

const names = ({ rows }) => rows.map(({ site }) => site.name);
const fail = (siteId, subject, message) =>
  write(() => recordProblem({ siteId, subject }, { cause: "test", level: "error", message, remedy: "" }));

test("tags have one spelling, and a user sees and changes only those of their own sites", async () => {
  const [own, other] = [await storedSite("own.test"), await storedSite("other.test")];
  const [administrator, editor] = [await createAccount("administrator"), await createAccount("editor", [own.id])];
  await tagManySites([own.id, other.id], "add", " Retainer,retainer ,, Big  Shop", administrator);
  await tagManySites([other.id], "add", "secret", administrator);
  await tagManySites([own.id], "remove", "BIG shop", editor);
  expect(names(await listSites(administrator, { s: "", tag: "Big Shop" }))).toEqual(["other.test"]);
  expect(await listSites(editor, { s: "", tag: "secret" })).toMatchObject({ rows: [], tags: ["retainer"] });
  expect(await siteChoices(editor)).toEqual([{ id: own.id, name: "own.test", host: "own.test", tags: ["retainer"] }]);

  await expect(tagManySites([own.id, other.id], "add", "x", editor)).rejects.toThrow("no longer here");
  await expect(tagManySites([own.id], "add", "x", await createAccount("viewer", [own.id]))).rejects.toThrow("role");
  await expect(tagManySites([own.id], "add", " , ", editor)).rejects.toThrow("No tag");
  await expect(tagManySites([own.id], "add", "x".repeat(41), editor)).rejects.toThrow("too long");
  const eighteen = Array.from({ length: 18 }, (_, n) => n).join();
  await expect(tagManySites([own.id, other.id], "add", eighteen, administrator)).rejects.toThrow(
    "other.test would have",
  );
  expect(tagsOf(own.id)).toEqual(["retainer"]);
  await deleteSite(other.id);
  expect((await listSites(administrator, { s: "" })).tags).toEqual(["retainer"]);
});

test("what is not known sorts last either way, unlike a zero", async () => {
  await storedSite("a-new.test");
  const none = await fetchedSite({ "/": { status: 404 } }, "https://none.test/");
  const some = await fetchedSite(["/", "/a", "/b"], "https://some.test/");
  const inspect = sql("INSERT INTO UrlCoverage (siteId, path, state) VALUES (?, ?, ?)");
  inspect.run(some.id, "/", "indexed");
  inspect.run(some.id, "/a", "not-indexed");
  inspect.run(none.id, "/", "indexed");
  await write(() => recordSuccess({ siteId: none.id, subject: "crawl" }));
  await fail(some.id, "crawl", "Down.");
  const user = await createAccount("administrator");
  for (const sort of ["listed", "incidents"]) {
    expect(names(await listSites(user, { s: "", sort }))).toEqual(["none.test", "some.test", "a-new.test"]);
    expect(names(await listSites(user, { s: "", sort, order: "desc" }))).toEqual([
      "some.test",
      "none.test",
      "a-new.test",
    ]);
  }
  expect((await listSites(user, { s: "", sort: "indexed" })).rows).toMatchObject([
    { listed: 3, indexed: 1, inspected: 2, submitted: null },
    { checked: 0, inspected: 0 },
    { listed: 0, errors: 1, inspected: 0 },
  ]);
  for (const sort of SITE_SORTS) expect(names(await listSites(user, { s: "", sort }))).toHaveLength(3);
});

test("a site is live only while a recent check of this version shows that engines can find it", async () => {
  const user = await createAccount("administrator");
  const { id } = await storedSite("a.test");
  const live = async () => (await listSites(user, { s: "" })).rows[0].live;
  async function seen(state) {
    const files = [{ name: "sitemap.xml", url: "", state, detail: "" }];
    const verification = {
      version: 1,
      at: Date.now(),
      files,
      keyFile: null,
      robots: null,
      ownSitemap: null,
      otherSitemaps: [],
    };
    await updateDelivery(id, () => ({ verification }));
    await write(() => recordSuccess({ siteId: id, subject: "live" }, 1));
    return live();
  }
  expect(await live()).toBe("unpublished");
  await makeLive(id, fileSet(1));
  expect([await live(), await seen("missing"), await seen("live")]).toEqual(["unchecked", "not-live", "live"]);
  sql("UPDATE Status SET observedAt = observedAt - ?").run(4 * DAY);
  expect(await live()).toBe("unchecked");
  await serveFromMapwright(id);
  expect(await seen("live")).toBe("not-on-site");
});

test("more sites take no more queries", async () => {
  const user = await createAccount("administrator");
  const statement = Object.getPrototypeOf(new Database(":memory:").prepare("SELECT 1"));
  const spies = ["get", "all", "iterate"].map((method) => vi.spyOn(statement, method));
  onTestFinished(() => void vi.restoreAllMocks());
  async function queriesWith(hosts) {
    for (const host of hosts) await makeLive((await storedSite(host)).id, fileSet(1));
    vi.clearAllMocks();
    await listSites(user, { s: "" });
    return spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0);
  }
  const few = await queriesWith(["a.test"]);
  expect(few).toBeGreaterThan(0);
  expect(await queriesWith(["b.test", "c.test", "d.test"])).toBe(few);
});

test("the dashboard has the last day's incidents first, one entry for a shared cause, and no approvals", async () => {
  const [a, b, c] = [await storedSite("a.test"), await storedSite("b.test"), await storedSite("c.test")];
  await fail(a.id, "delivery", "Refused.");
  sql("UPDATE Status SET since = since - ?").run(2 * DAY);
  for (const { id } of [a, b]) await fail(id, "crawl", "No network.");
  await fail(c.id, "approval", "Waiting.");
  const user = await createAccount("administrator");
  const { rows, counts } = await listSites(user, { s: "" });
  const { recent, older } = incidentFeed(rows, user);
  expect(
    [recent, older].map((entries) => entries.map(({ problem, sites }) => [problem.message, sites.length])),
  ).toEqual([[["No network.", 2]], [["Refused.", 1]]]);
  expect(counts).toMatchObject({ incidents: 2, attention: 3 });
});

test("the dashboard counts what was repaired in the last day, on the user's own sites", async () => {
  const [own, other] = [await storedSite("own.test"), await storedSite("other.test")];
  await write(() => {
    for (const [{ id }, daysAgo] of [
      [own, 0.5],
      [own, 1.5],
      [other, 0.5],
    ])
      backdateEndedIncident(incidentFor(id, "noindex", 0), 0, Date.now() - daysAgo * DAY);
    setIntended(incidentFor(own.id, "noindex", 0), "An editor");
    openIncident(incidentFor(own.id, "noindex", 0));
  });
  const { rows } = await listSites(await createAccount("editor", [own.id]), { s: "" });
  expect(countRecentlyRepaired(rows)).toBe(1);
});
