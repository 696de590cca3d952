import fs from "node:fs";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { launch, mapwright, until } from "@/e2e/support/program.mjs";
import { EDITOR, work } from "@/e2e/support/sample-cycle";
import { deliverBy } from "@/e2e/support/versions";
import { updateScheduleSecrets } from "../alerts/webhooks";
import { addSite } from "../pipeline/add-site";
import { interruptCrawl } from "../pipeline/crawling";
import { requestPublish } from "../pipeline/requests";
import { requestDeletion } from "../sites/delete";
import { getSite, updateSettings } from "../sites/site";

freshDataFolder();

let web: { text: string; hangs?: string; hung: number; beats: number };
let id: number;
let folder: string;

const delivered = () => fs.readdirSync(folder).map((name) => fs.readFileSync(`${folder}/${name}`, "utf8"));

beforeEach(async () => {
  web = { text: "The first text.", hung: 0, beats: 0 };
  const origin = await serve(({ url }, response) => {
    if (url === web.hangs) return void web.hung++;
    if (url === "/heartbeat") return void response.end(String(web.beats++));
    if (url.includes(".") && folder && fs.existsSync(folder + url)) {
      return void response.writeHead(200, { "content-type": "application/xml" }).end(fs.readFileSync(folder + url));
    }
    response.writeHead(["/", "/slow"].includes(url) ? 200 : 404, { "content-type": "text/html" });
    response.end(`<title>Page ${url}</title><main><p>${web.text} ${url}</p><a href="/slow">More</a></main>`);
  });
  ({ id } = await addSite({ address: origin, allowPrivate: true }, EDITOR));
  folder = scratchFolder();
  await deliverBy(getSite(id), { kind: "folder", path: folder });
  await updateSettings(id, { speed: { timeout: 300 } });
  await updateScheduleSecrets(id, { heartbeat: { url: `${origin}/heartbeat`, allowPrivate: true } });
  await work();
  await requestPublish(id, EDITOR);
  await work();
  web.text = "A later text.";
});

/** Starts `run`, and waits until it is stuck on a request for `path`. */
async function runUntil(path) {
  web.hangs = path;
  const running = launch(["run", String(id), "--force"], {});
  onTestFinished(() => void running.child.kill("SIGKILL"));
  await until(`a request for ${path}`, () => web.hung > 0);
  return running;
}

test("run publishes nothing after its crawl was stopped, and neither does the worker", async () => {
  const before = delivered();
  const { ended } = await runUntil("/slow");
  await interruptCrawl(getSite(id), "stop", EDITOR);
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining("stopped the crawl") });
  web.hangs = undefined;
  await work();
  expect([getSite(id).liveVersion, delivered(), web.beats]).toEqual([1, before, 0]);
  await mapwright(["run", String(id)]);
  expect([getSite(id).liveVersion, web.beats]).toEqual([2, 1]);
});

test.each([
  { step: "crawling", path: "/slow" },
  { step: "verifying", path: "/llms.txt" },
])("run ends when its site is deleted while it is $step", async ({ path }) => {
  const { ended } = await runUntil(path);
  const before = delivered();
  await requestDeletion(getSite(id), EDITOR);
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining("has been deleted") });
  expect([getSite(id).liveVersion, delivered(), web.beats]).toEqual([null, before, 0]);
});
