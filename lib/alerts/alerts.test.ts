import { json } from "node:stream/consumers";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { startMailServer } from "@/e2e/support/mail-server";
import { HOUR } from "../base/clock";
import { ensureSite, updateSettings } from "../sites/site";
import { siteStatuses } from "../status/statuses";
import { recordProblem, recordSuccess, statusOf } from "../store/statuses";
import { write } from "../store/transaction";
import { parseSiteAddress } from "../urls/address";
import { sendAlerts } from "./alerts";
import { MAIL_SERVER, mailTo, readMailSettings, saveMailSettings } from "./mail";
import { updateScheduleSecrets } from "./webhooks";

freshDataFolder();
let mail: Awaited<ReturnType<typeof startMailServer>>;
let site: Awaited<ReturnType<typeof updateSettings>>;
let webhook: { status: number; texts: string[] };

const PROBLEM = { level: "error", cause: "refused", message: "The site refused the connection.", remedy: "Start it." };
const GOOD = null;

/** Observes a problem, or with GOOD a success, and then makes one pass. */
async function tell(problem, subject = "crawl") {
  const key = { siteId: site.id, subject };
  await write(() => (problem ? recordProblem(key, { ...PROBLEM, ...problem }) : recordSuccess(key)));
  await pass();
}
const pass = () => sendAlerts(site, siteStatuses(site));
const subjects = () => mail.messages.map(({ subject }) => subject);

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  mail = await startMailServer();
  await saveMailSettings(mail.settings, "right");
  const { id } = await ensureSite(parseSiteAddress("shop.test"), { name: "Shop" });
  site = await updateSettings(id, { schedule: { recipients: ["a@example.test", "b@example.test"] } });
  webhook = { status: 200, texts: [] };
  const url = await serve(async (request, response) => {
    const { text } = await json(request);
    if (webhook.status === 200) webhook.texts.push(text);
    response.writeHead(webhook.status).end();
  });
  await updateScheduleSecrets(id, { webhook: { url, allowPrivate: true } });
});

afterEach(() => {
  vi.useRealTimers();
  mail.close();
});

test("a problem is told once, and once when it clears", async () => {
  for (const problem of [{}, { message: "Still refused." }, GOOD, GOOD]) {
    await tell(problem);
    vi.advanceTimersByTime(30 * HOUR);
  }
  expect(subjects()).toEqual(["[Shop] The crawl failed", "[Shop] Crawling works again"]);
  expect(mail.messages[0]).toMatchObject({
    to: ["a@example.test", "b@example.test"],
    body: expect.stringMatching(/Start it.*\/sites\/1/s),
  });
  expect(webhook.texts.map((text) => text.split("\n")[0])).toEqual(subjects());
});

test("another cause is another problem, but one that may still pass is none yet", async () => {
  await tell({ quiet: true });
  expect(subjects()).toHaveLength(0);
  await tell({});
  await tell({ quiet: true, cause: "timeout" });
  await tell({ cause: "dns" });
  expect(subjects()).toEqual(["[Shop] The crawl failed", "[Shop] The crawl failed"]);
});

test("missed publications are told daily", async () => {
  for (let hours = 0; hours <= 48; hours += 12) {
    await tell({}, "schedule");
    vi.advanceTimersByTime(12 * HOUR);
  }
  expect(subjects()).toHaveLength(3);
});

test("a channel that was down catches up, and the other does not repeat itself", async () => {
  for (const problem of [{}, GOOD]) {
    webhook.status = 500;
    await tell(problem);
    webhook.status = 200;
    await pass();
  }
  expect([subjects().length, webhook.texts.length]).toEqual([2, 2]);
});

test("crawled text stays text in a subject and in Slack", async () => {
  site.name = "Shop\r\nBcc: c@example.test";
  await tell({ message: "<!channel> & co" });
  expect(mail.messages[0].to).toEqual(["a@example.test", "b@example.test"]);
  expect(subjects()).toEqual(["[Shop Bcc: c@example.test] The crawl failed"]);
  expect(webhook.texts[0]).toContain("&lt;!channel&gt; &amp; co");
});

describe("the mail server", () => {
  test.each([
    { change: {}, password: "wrong", says: "refused the sign-in" },
    { change: { security: "starttls" }, password: "right", says: "No encrypted connection" },
    { change: { allowPrivate: false }, password: "right", says: "private network" },
  ])("that fails is explained: $says", async ({ change, password, says }) => {
    await saveMailSettings({ ...mail.settings, ...change }, password);
    await expect(mailTo(["a@example.test"], "Test", "Text")).rejects.toThrow(says);
    expect(statusOf(MAIL_SERVER).problem.message).toContain(says);
    expect(mail.messages).toEqual([]);
  });

  test("keeps its password for the same host and port alone, and never shows it", async () => {
    await saveMailSettings({ ...mail.settings, from: "other@example.test" }, "");
    await mailTo(["a@example.test"], "Test", "Text");
    expect(subjects()).toEqual(["Test"]);
    expect(readMailSettings()).toEqual({ ...mail.settings, from: "other@example.test", hasPassword: true });
    await expect(saveMailSettings({ ...mail.settings, host: "mail.test" }, "")).rejects.toThrow("password is missing");
  });
});
