import { once } from "node:events";
import net from "node:net";
import { json } from "node:stream/consumers";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { startMailServer } from "@/e2e/support/mail-server";
import { DAY, HOUR, MINUTE } from "../base/clock";
import { publicAddressSetting } from "../settings/app-settings";
import { ensureSite, updateSettings } from "../sites/site";
import { needsAttention } from "../status/attention";
import { siteStatuses } from "../status/statuses";
import { recordProblem, recordSuccess, statusOf } from "../store/statuses";
import { write } from "../store/transaction";
import { parseSiteAddress } from "../urls/address";
import { sendAlerts, sendTestAlert } from "./alerts";
import { MAIL_SERVER, mailTo, readMailSettings, saveMailSettings } from "./mail";
import { readTarget, updateScheduleSecrets } from "./webhooks";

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

const shown = () => needsAttention(site).filter(({ topic }) => topic === "alerts");

/** Makes a pass every minute, as the worker does. */
async function passFor(time) {
  for (let minutes = 0; minutes < time / MINUTE; minutes++) {
    vi.advanceTimersByTime(MINUTE);
    await pass();
  }
}

describe("a recipient", () => {
  test.each([{ names: ["a"] }, { names: ["a", "b"] }])(
    "that is greylisted gets the alert later, and nobody twice ($names)",
    async ({ names }) => {
      for (const name of names) mail.rules.greylisted.add(`${name}@example.test`);
      await tell({});
      expect(shown()[0]).toMatchObject({ level: "warning", message: expect.stringContaining("Greylisted") });
      await passFor(3 * MINUTE);
      expect(mail.messages.flatMap(({ to }) => to).sort()).toEqual(["a@example.test", "b@example.test"]);
      expect(shown()).toEqual([]);
    },
  );

  test("that is refused is shown, fails the test alert, and is not tried again until one passes", async () => {
    mail.rules.unknown.add("b@example.test");
    await tell({});
    await passFor(5 * MINUTE);
    expect(mail.seen.connections).toBe(1);
    expect(shown()).toMatchObject([
      { item: "b@example.test", message: expect.stringContaining("550 5.1.1 No such user") },
    ]);
    expect(shown()[0].remedy).toMatch(/^Waiting will not help.*user name and password/);
    await expect(sendTestAlert(site)).rejects.toThrow("refused mail for b@example.test");
    mail.rules.unknown.clear();
    await sendTestAlert(site);
    await pass();
    expect(mail.messages.at(-1)).toMatchObject({ to: ["b@example.test"], subject: "[Shop] The crawl failed" });
    expect(shown()).toEqual([]);
  });
});

describe("the webhook", () => {
  async function webhookThat(answer, address = (origin) => `${origin}/services/T0KEN-0123456789`) {
    const requests = [];
    const origin = await serve(async (request, response) => {
      requests.push({ authorization: request.headers.authorization, body: await json(request) });
      response.writeHead(answer.status, { "content-type": "text/html" }).end(answer.body?.(request));
    });
    await updateScheduleSecrets(site.id, { webhook: await readTarget(address(origin), true, "url") });
    return requests;
  }

  test("that is revoked is asked once for each alert, and shown with its words but not its token", async () => {
    const requests = await webhookThat({ status: 404, body: ({ url }) => `no_service at ${url}` });
    await tell({});
    await passFor(5 * MINUTE);
    expect(requests).toHaveLength(1);
    expect(shown()).toMatchObject([
      { subject: "webhook", level: "error", message: expect.stringContaining("no_service") },
    ]);
    expect(shown()[0].message).not.toContain("T0KEN");
    expect(shown()[0].remedy).toContain("Waiting will not help");
    await tell({}, "publish");
    await passFor(5 * MINUTE);
    expect(requests).toHaveLength(2);
  });

  test("that is down is asked less and less often, and at last hourly", async () => {
    const requests = await webhookThat({ status: 503 });
    await tell({});
    await passFor(2 * HOUR);
    expect([requests.length, shown()[0].level]).toEqual([8, "error"]);
    vi.advanceTimersByTime(DAY);
    await passFor(HOUR + MINUTE);
    expect(requests).toHaveLength(10);
  });

  test("gets the user name and password of its address, and no field but the text", async () => {
    const requests = await webhookThat({ status: 200 }, (origin) => origin.replace("//", "//ed:p%40ss%@"));
    await tell({});
    expect(requests).toEqual([{ authorization: `Basic ${btoa("ed:p@ss%")}`, body: { text: expect.any(String) } }]);
  });
});

describe("the mail server", () => {
  test("is greeted with Mapwright's public name, or else the sender's domain", async () => {
    await mailTo(["a@example.test"], "Test", "Text");
    await publicAddressSetting.set("https://maps.example.test");
    await mailTo(["a@example.test"], "Test", "Text");
    expect(mail.seen.names).toEqual(["example.test", "maps.example.test"]);
  });

  test("that is busy is quoted, and tried again", async () => {
    mail.rules.busy = "4.7.0 Try again later";
    await tell({});
    expect(shown()).toMatchObject([
      { subject: "mail-server", message: expect.stringContaining("421 4.7.0 Try again") },
    ]);
    mail.rules.busy = undefined;
    await passFor(MINUTE);
    expect([subjects().length, shown()]).toEqual([1, []]);
  });

  test("that hangs up after its greeting is not said to be absent", async () => {
    const server = net.createServer((socket) => socket.once("data", () => socket.end()).write("220 Hello\r\n"));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    await saveMailSettings({ ...mail.settings, port: server.address().port }, "right");
    await expect(mailTo(["a@example.test"], "Test", "Text")).rejects.toMatchObject({
      problem: { message: expect.stringContaining("closed unexpectedly"), retry: true },
    });
  });

  test("that refuses the password is left alone until the settings change, and never shows it", async () => {
    await saveMailSettings(mail.settings, "old-s3cret");
    await tell({});
    await passFor(5 * MINUTE);
    expect(mail.seen.connections).toBe(1);
    expect(shown()[0].message).toContain("535 Invalid login: [hidden]");
    await saveMailSettings(mail.settings, "right");
    expect(shown()).toHaveLength(1);
    await pass();
    expect([subjects().length, shown()]).toEqual([1, []]);
  });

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
