import { expect, test } from "vitest";
import { createAccount } from "@/e2e/support/accounts";
import { crawledSite, html, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { work } from "@/e2e/support/sample-cycle";
import { storedSite } from "@/e2e/support/sites";
import { activeJobs } from "../jobs/status";
import { adoptSite } from "../sites/register";
import { listSites } from "../status/site-list";
import { turnOnEngine } from "../submit/engines/manage";
import { runOnSites } from "./bulk";

freshDataFolder();

async function sites(...addresses) {
  const ids: number[] = [];
  for (const address of addresses) ids.push((await storedSite(address)).id);
  return ids;
}

test("an editor finds and acts on their own sites alone", async () => {
  const [own, other] = await sites("пример.test", "other.test");
  const editor = await createAccount("editor", [own]);
  const found = async (s) => (await listSites(editor, { s })).rows.map(({ site }) => site.id);
  expect(await Promise.all(["", "ПРИМ", "https://www.пример.test", "other"].map(found))).toEqual([
    [own],
    [own],
    [own],
    [],
  ]);
  await expect(runOnSites("crawl", [own, other], editor)).rejects.toThrow("no longer here");
  await expect(runOnSites("crawl", [own], await createAccount("viewer", [own]))).rejects.toThrow("role");
  expect(activeJobs()).toEqual([]);
});

test("a bulk action says which sites it left out, and why", async () => {
  const ids = await sites("a.test", "b.test", "c.test");
  const administrator = await createAccount("administrator");
  await turnOnEngine(ids[0], { kind: "ping", address: "http://127.0.0.1:9/", allowPrivate: true }, administrator);
  await runOnSites("pause", [ids[2]], administrator);
  expect((await runOnSites("submit", ids, administrator)).notice).toBe(
    "Submitting 1 site. 1 site skipped: no search engine is turned on. 1 site skipped: paused.",
  );
  expect((await runOnSites("publish", ids, administrator)).tone).toBe("warning");
  expect(activeJobs()).toMatchObject([{ siteId: ids[0], kind: "submit" }]);
});

test("first publications in bulk are asked about, and a yes to an outdated question publishes nothing", async () => {
  const administrator = await createAccount("administrator");
  const webs = [await crawledSite(withHome({ "/a": html("A") })), await crawledSite(withHome({}))];
  const ids = [...webs.map(({ id }) => id), ...(await sites("uncrawled.test"))];
  for (const { id } of webs) await adoptSite(id);
  const run = async (command, chosen, approved) => {
    const result = await runOnSites(command, chosen, administrator, approved);
    await work();
    return result;
  };
  const versions = () => webs.map((web) => web.site().liveVersion);
  await run("crawl", ids.slice(0, 2));
  const { question: outdated } = await run("publish", ids);
  expect(outdated.message).toBe(`${webs[0].site().name}: 2 URLs\n${webs[1].site().name}: 1 URL`);

  Object.assign(webs[1].pages, withHome({ "/b": html("B") }));
  await run("crawl", [ids[1]]);
  const { question } = await run("publish", ids, outdated.values.approved);
  expect([question.message.match(/\d+ URLs/g), versions()]).toEqual([
    ["2 URLs", "2 URLs"],
    [null, null],
  ]);
  expect((await run("publish", ids, question.values.approved)).notice).toMatch(/^Publishing 2 sites. 1 site skipped/);
  expect(versions()).toEqual([1, 1]);
});
