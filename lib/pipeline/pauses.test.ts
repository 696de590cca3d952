import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createAccount } from "@/e2e/support/accounts";
import { serve } from "@/e2e/support/loopback";
import { startMailServer } from "@/e2e/support/mail-server";
import { crawledSample, EDITOR, work } from "@/e2e/support/sample-cycle";
import { COMMAND_LINE } from "../activity/record";
import { saveMailSettings } from "../alerts/mail";
import { updateScheduleSecrets } from "../alerts/webhooks";
import { DAY, MINUTE } from "../base/clock";
import { activeJobs } from "../jobs/status";
import { writeSamplePage } from "../sample/pages";
import { restorePause } from "../settings/restore-pause";
import { saveAccess } from "../sites/edit";
import { updateSettings } from "../sites/site";
import { latestCrawl } from "../store/crawl/crawls";
import { enabledEngines } from "../submit/engines/lookup";
import { sendAllAlerts, sendDigests } from "./alerts";
import { pauseSite } from "./crawling";
import { receiveHook, renewHook } from "./hook";
import { checkAllLiveFiles, removeOldNews } from "./live-files";
import * as requests from "./requests";
import { runPipeline } from "./run";
import { runSchedules } from "./schedule";
import { prepareAndTest } from "./submit";

const { site, read, received } = crawledSample();

const editRye = () => writeSamplePage(site(), { path: "/breads/rye/", title: "Black rye", text: "Now £4.30." });

async function goLive() {
  for (const request of [requests.requestPublish, requests.requestSubmit]) {
    await request(site().id, EDITOR);
    await work();
  }
}

async function heartbeats() {
  const beats: string[] = [];
  const url = await serve((request, response) => response.end(String(beats.push(request.url))));
  await updateScheduleSecrets(site().id, { heartbeat: { url, allowPrivate: true } });
  return beats;
}

test("a paused site keeps its old news until it is resumed", async () => {
  await writeSamplePage(site(), { section: "/news/", title: "Flood warning", text: "We close early." });
  await requests.requestCrawl(site().id, EDITOR);
  await work();
  await goLive();
  await pauseSite(site(), true, EDITOR);
  vi.advanceTimersByTime(3 * DAY);
  await removeOldNews();
  expect([site().liveVersion, activeJobs()]).toEqual([1, []]);
  expect(await read("/sitemap-news-1.xml")).toContain("Flood warning");
  await pauseSite(site(), false, EDITOR);
  await removeOldNews();
  expect(await read("/sitemap-news-1.xml")).not.toContain("Flood warning");
});

describe("after a backup is restored", () => {
  const PAUSED = "restored from a backup";

  test("nothing that was queued or comes due acts or tells anyone, until it is resumed", async () => {
    await goLive();
    const [beats, mail] = [await heartbeats(), await startMailServer()];
    onTestFinished(mail.close);
    await saveMailSettings(mail.settings, "right");
    await updateSettings(site().id, { schedule: { recipients: ["team@example.test"] } });
    await createAccount("viewer", [site().id]);
    await saveAccess(site(), { user: "ed", password: "s3cret", headers: "", expiresAt: Date.now() + 15 * DAY });
    await Promise.all([runSchedules(), sendDigests()]);
    vi.advanceTimersByTime(MINUTE);
    await editRye();
    for (const request of [requests.requestCrawl, requests.requestPublish, requests.requestDelivery])
      await request(site().id, EDITOR);
    await requests.requestSubmit(site().id, EDITOR, { everything: true });
    const snapshot = async () => [latestCrawl(site().id).id, site().liveVersion, await received(), activeJobs()];
    const before = await snapshot();
    const workerDay = async () => {
      for (const task of [runSchedules, removeOldNews, checkAllLiveFiles, work, sendAllAlerts, sendDigests])
        await task();
    };

    await restorePause.set({ backupAt: Date.now() });
    vi.advanceTimersByTime(8 * DAY);
    await workerDay();
    expect([await snapshot(), beats, mail.messages]).toEqual([before, [], []]);

    await restorePause.set(null);
    await workerDay();
    expect(await read("/sitemap.html")).toContain("Black rye");
    expect(JSON.stringify((await received()).indexNow)).toContain("/breads/rye/");
    expect([beats.length, mail.messages.length]).toEqual([1, 2]);
  });

  test("whoever asks is told why", async () => {
    await goLive();
    const { id, publicId } = site();
    const token = new URL((await renewHook(site())).signedAddress).searchParams.get("token");
    const [engine] = await enabledEngines(id);
    await restorePause.set({ backupAt: Date.now() });
    const asks = [
      () => requests.requestCrawl(id, EDITOR),
      () => requests.requestQuickCheck(id, ["/"], EDITOR),
      () => requests.requestPublish(id, EDITOR, { force: true }),
      () => requests.requestRestore(id, 1, EDITOR),
      () => requests.requestDelivery(id, EDITOR),
      () => requests.requestSubmit(id, EDITOR),
      () => requests.requestFeedback(id),
      () => prepareAndTest(site(), engine.id, EDITOR),
      () => runPipeline(site(), { actor: COMMAND_LINE, force: true }),
    ];
    for (const ask of asks) await expect(ask()).rejects.toThrow(PAUSED);
    expect(await receiveHook({ publicId, token, body: Buffer.alloc(0) })).toEqual({
      status: 409,
      body: { error: expect.stringContaining(PAUSED) },
    });
    expect(activeJobs()).toEqual([]);
  });
});
