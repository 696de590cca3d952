import { expect, onTestFinished, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { COMMAND_LINE } from "../activity/record";
import { JobRunner } from "../jobs/runner";
import { activeJobs } from "../jobs/status";
import { readPastedSites } from "../sites/pasted-sites";
import { getSite } from "../sites/site";
import { tagsOf } from "../sites/tags";
import { sql } from "../store/database/sql";
import { allSiteIds } from "../store/sites";
import { answerImport, getSiteImport, importSitesHandler, startSiteImport } from "./import-sites";

freshDataFolder();

const site = () => serve((_request, response) => response.end("Hello"));
const drain = () => new JobRunner([importSitesHandler]).drain();
const paste = (lines, tags = []) => startSiteImport({ lines: readPastedSites(lines.join("\n")), tags }, COMMAND_LINE);
const states = (id) => getSiteImport(id).lines.map(({ outcome }) => outcome.question?.ask ?? outcome.state);
const answerAll = (id, ask) => answerImport(id, { ask, places: [...states(id).keys()] }, COMMAND_LINE);

test("each line meets the checks of a single site, and a second paste adds nothing", async () => {
  const requests = [];
  const first = await serve((request, response) => response.end(String(requests.push(request.url))));
  const dead = await serve((request) => request.socket.destroy());
  const lines = ["Website", first, `${await site()}/blog/post`, dead, `${first}/`];
  const id = await paste(lines, ["acme"]);
  await drain();
  expect(states(id)).toEqual(["refused", "private", "folder", "private", "repeat"]);
  expect([requests, await allSiteIds()]).toEqual([[], []]);

  await answerAll(id, "private");
  await answerImport(id, { ask: "folder", places: [2], folder: "/blog/" }, COMMAND_LINE);
  await drain();
  expect(states(id)).toEqual(["refused", "added", "private", "down", "repeat"]);
  await answerAll(id, "private");
  await answerAll(id, "down");
  await drain();
  expect(states(id)).toEqual(["refused", "added", "added", "added", "repeat"]);
  expect(getSite(getSiteImport(id).lines[2].outcome.siteId).scope.folder).toBe("/blog/");
  expect(sql("SELECT siteId FROM Job WHERE kind = 'crawl' ORDER BY 1").pluck().all()).toEqual(await allSiteIds());

  const again = await paste(lines, ["retainer"]);
  await answerAll(again, "folder");
  await drain();
  expect(states(again)).toEqual(["refused", "exists", "folder", "exists", "repeat"]);
  expect(await allSiteIds()).toHaveLength(3);
  expect(tagsOf(getSiteImport(again).lines[1].outcome.siteId)).toEqual(["acme", "retainer"]);
});

test("a site that does not answer holds up no other, and is tried again after the worker stops", async () => {
  let silent = true;
  const slow = await serve((_request, response) => silent || response.end());
  const id = await paste([slow, await site(), await site()]);
  await drain();
  await answerAll(id, "private");
  const runner = new JobRunner([importSitesHandler]);
  onTestFinished(() => runner.stop());
  await runner.poll();
  await vi.waitFor(() => expect(states(id)).toEqual(["waiting", "added", "added"]), { timeout: 7000 });
  await runner.stop();
  expect(states(id)[0]).toBe("waiting");
  silent = false;
  await drain();
  expect(states(id)).toEqual(["added", "added", "added"]);
});

test("too long a list is refused whole", async () => {
  await expect(paste(Array.from({ length: 201 }, (_, n) => `127.0.0.1/${n}/`))).rejects.toThrow("200 can be added");
  expect(activeJobs()).toEqual([]);
});
