import { expect, test } from "vitest";
import { createAccount } from "@/e2e/support/accounts";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/sites";
import { activeJobs } from "../jobs/status";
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
