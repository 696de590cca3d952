import fs from "node:fs";
import PostalMime from "postal-mime";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { pngLogo } from "@/e2e/support/logo";
import { startMailServer } from "@/e2e/support/mail-server";
import { storedSite } from "@/e2e/support/sites";
import { COMMAND_LINE as USER } from "../activity/record";
import { saveMailSettings } from "../alerts/mail";
import { resumeAfterRestore } from "../auth/restore-review";
import { dataFolder } from "../base/folders";
import { redact } from "../base/log";
import { backUp } from "../files/backup";
import { restore } from "../files/restore";
import { recoverFromClockChange } from "../pipeline/clock";
import { mailDueReports } from "../pipeline/reports";
import { resetSecretKey } from "../settings/secrets-recovery";
import { deleteSite, requestDeletion } from "../sites/delete";
import { setPaused } from "../sites/edit";
import { getSite, updateSettings } from "../sites/site";
import { siteStatuses } from "../status/statuses";
import { closeDatabase } from "../store/database/connection";
import { sql } from "../store/database/sql";
import { saveReportMail } from "../store/reports/mail";
import { write } from "../store/transaction";
import { sharedReportResponse } from "../web/shared-report";
import { readAgency, saveAgency } from "./agency";
import { createReportLink, reportLinkPath, revokeReportLink } from "./links";
import { mailReportNow } from "./mailing";
import { recipientAddresses, saveRecipients } from "./recipients";

const [ANN, BOB] = ["ann@client.test", "bob@client.test"];

freshDataFolder();
let id: number;
beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2026-11-04T12:00Z") });
  id = (await storedSite("https://bakery.test/", { name: "Bakery" })).id;
  vi.setSystemTime("2027-01-04T12:00Z");
});
afterEach(() => void vi.useRealTimers());

function makeBackup() {
  const file = `${scratchFolder()}/backup`;
  backUp(file);
  return file;
}

function restoreFrom(file, { elsewhere = false } = {}) {
  closeDatabase();
  if (elsewhere) process.env.MAPWRIGHT_DATA = `${scratchFolder()}/new`;
  restore(file);
}

describe("the monthly mail", () => {
  async function mailing(recipients = [ANN]) {
    const mail = await startMailServer();
    onTestFinished(mail.close);
    await saveMailSettings(mail.settings, "right");
    await saveRecipients(id, recipients, USER);
    let read = 0;
    /** What the worker sends at that time, as "ann January". */
    async function sentAt(time) {
      vi.setSystemTime(time);
      await recoverFromClockChange();
      await mailDueReports();
      const fresh = mail.messages.slice(read);
      read = mail.messages.length;
      return fresh.map(({ to, subject }) => `${to.join().replace(/@.*/, "")} ${/for (\w+)/.exec(subject)[1]}`);
    }
    return { mail, sentAt };
  }
  const problems = () =>
    siteStatuses(getSite(id)).flatMap(({ subject, problem }) => (subject === "report" && problem?.message) || []);

  test("is HTML and plain text with the logo inline, from the agency, and names no other recipient", async () => {
    const { mail, sentAt } = await mailing([ANN, BOB]);
    await saveAgency({ name: "Acme & Söhne", logo: new File([pngLogo()], "logo"), removeLogo: false }, USER);
    expect(await sentAt("2027-02-01T08:00Z")).toEqual(["ann January", "bob January"]);
    expect(mail.sources[0]).not.toContain(BOB);
    const { from, subject, html, text, attachments } = await PostalMime.parse(mail.sources[0]);
    expect([from.name, subject]).toEqual(["Acme & Söhne", "Bakery: Website report for January 2027"]);
    expect(attachments).toMatchObject([{ mimeType: "image/png", disposition: "inline" }]);
    expect(Buffer.from(attachments[0].content)).toEqual(pngLogo());
    expect(html).toContain(`src="cid:${attachments[0].contentId.slice(1, -1)}"`);
    expect(html).not.toContain("href");
    for (const part of [html, text]) expect(part).toContain("Google Search Console is not connected");
  });

  test("goes once a month, on the site's morning, and never for a month that ended before its recipient came", async () => {
    await updateSettings(id, { general: { timeZone: "America/New_York" } });
    const { sentAt } = await mailing();
    expect(await sentAt("2027-01-05T12:00Z")).toEqual([]);
    expect(await sentAt("2027-02-01T12:59Z")).toEqual([]);
    expect(await sentAt("2027-02-01T13:00Z")).toEqual(["ann January"]);
    closeDatabase();
    await saveRecipients(id, [ANN, BOB], USER);
    expect(await sentAt("2027-02-02T13:00Z")).toEqual([]);
    expect(await sentAt("2027-05-20T13:00Z")).toEqual(["ann April", "bob April"]);
  });

  test("is neither repeated nor lost when the clock is put back", async () => {
    const { sentAt } = await mailing();
    expect(await sentAt("2027-02-01T09:00Z")).toEqual(["ann January"]);
    expect(await sentAt("2027-01-20T09:00Z")).toEqual([]);
    expect(await sentAt("2027-02-01T10:00Z")).toEqual([]);
    expect(await sentAt("2031-07-01T09:00Z")).toEqual(["ann June"]);
    expect(await sentAt("2027-02-01T11:00Z")).toEqual([]);
    expect(await sentAt("2027-03-01T09:00Z")).toEqual(["ann February"]);
  });

  test("is tried again for those who may still take it, and a refusal is shown", async () => {
    const { mail, sentAt } = await mailing([ANN, BOB, "cy@client.test"]);
    mail.rules.greylisted.add(ANN);
    mail.rules.unknown.add(BOB);
    expect(await sentAt("2027-02-01T08:00Z")).toEqual(["cy January"]);
    expect(await sentAt("2027-02-01T08:05Z")).toEqual(["ann January"]);
    const { connections } = mail.seen;
    expect([await sentAt("2027-02-03T08:00Z"), mail.seen.connections]).toEqual([[], connections]);
    expect(problems()).toEqual([expect.stringContaining(`refused mail for ${BOB}`)]);
    await saveRecipients(id, [ANN], USER);
    expect(problems()).toEqual([]);
  });

  test("waits for a mail server, for one that is busy, and for a paused site", async () => {
    const { mail, sentAt } = await mailing();
    await saveMailSettings({ ...mail.settings, host: "" }, "");
    expect([await sentAt("2027-02-01T08:00Z"), problems()]).toEqual([[], ["No mail server is set up."]]);
    await saveMailSettings(mail.settings, "right");
    mail.rules.busy = "Busy";
    expect([await sentAt("2027-02-01T08:05Z"), problems()]).toEqual([[], [expect.stringContaining("Busy")]]);
    mail.rules.busy = undefined;
    await setPaused(getSite(id), true, USER);
    expect(await sentAt("2027-02-01T10:00Z")).toEqual([]);
    await setPaused(getSite(id), false, USER);
    expect([await sentAt("2027-02-01T10:05Z"), problems()]).toEqual([["ann January"], []]);
  });

  test("that a crash interrupted is left to a person", async () => {
    const { sentAt } = await mailing();
    await write(() => saveReportMail({ siteId: id, month: "2027-01", address: ANN }, "sending"));
    expect([await sentAt("2027-02-01T09:00Z"), problems()]).toEqual([[], [expect.stringContaining("may not have")]]);
    await mailReportNow(getSite(id), "2027-01", USER, ANN);
    expect([await sentAt("2027-02-01T10:00Z"), problems()]).toEqual([["ann January"], []]);
  });

  test("that the server took and never answered is not sent again", async () => {
    const { mail, sentAt } = await mailing();
    mail.rules.hangsUp = true;
    expect(await sentAt("2027-02-01T09:00Z")).toEqual(["ann January"]);
    expect([await sentAt("2027-02-01T12:00Z"), problems()]).toEqual([[], [expect.stringContaining("was cut")]]);
  });

  test("Send Now promises no retry that will not come", async () => {
    const { mail, sentAt } = await mailing();
    mail.rules.greylisted.add(ANN);
    const problem = { remedy: expect.stringContaining("Send it again") };
    await expect(mailReportNow(getSite(id), "2026-12", USER)).rejects.toMatchObject({ problem });
    expect([await sentAt("2027-01-05T12:00Z"), problems()]).toEqual([[], [expect.stringContaining("Greylisted")]]);
  });

  test("Send Now counts as the month's mail only once the month is over", async () => {
    const { sentAt } = await mailing([ANN, BOB]);
    await mailReportNow(getSite(id), "2027-01", USER);
    expect(await sentAt("2027-02-01T01:00Z")).toEqual(["ann January", "bob January"]);
    await mailReportNow(getSite(id), "2027-01", USER, ANN);
    expect(await sentAt("2027-02-01T02:00Z")).toEqual(["ann January"]);
    vi.setSystemTime("2027-02-01T08:00Z");
    await Promise.all([mailDueReports(), mailDueReports()]);
    expect(await sentAt("2027-02-01T09:00Z")).toEqual(["bob January"]);
    await expect(mailReportNow(getSite(id), "2027-01", USER, "other@client.test")).rejects.toThrow("no such");
    await expect(mailReportNow(getSite(id), "2020-01", USER)).rejects.toThrow("no history");
  });

  test.each([
    { elsewhere: false, shown: [], kept: [ANN] },
    { elsewhere: true, shown: Array(2).fill(expect.stringContaining("a backup was restored")), kept: [ANN, BOB] },
  ])("is not repeated by a restored backup (elsewhere: $elsewhere)", async ({ elsewhere, shown, kept }) => {
    const { sentAt } = await mailing([ANN, BOB]);
    await saveAgency({ name: "Acme", logo: new File([pngLogo()], "logo"), removeLogo: false }, USER);
    const file = makeBackup();
    expect(await sentAt("2027-02-01T08:00Z")).toHaveLength(2);
    await saveRecipients(id, [ANN], USER);
    restoreFrom(file, { elsewhere });
    expect(await sentAt("2027-02-02T08:00Z")).toEqual([]);
    await resumeAfterRestore(USER);
    expect([await sentAt("2027-02-02T09:00Z"), problems(), recipientAddresses(id)]).toEqual([[], shown, kept]);
    expect(await sentAt("2027-03-01T08:00Z")).toHaveLength(kept.length);
    expect([problems(), readAgency().logo.base64]).toEqual([[], pngLogo().toString("base64")]);
  });
});

describe("the read-only link", () => {
  async function newToken(siteId = id) {
    await createReportLink(siteId, USER);
    return reportLinkPath(siteId).slice("/r/".length);
  }
  async function open(token, month) {
    const response = sharedReportResponse(token, month);
    return { status: response.status, headers: Object.fromEntries(response.headers), body: await response.text() };
  }

  test("opens its own site's last whole month, and leads only to its other months", async () => {
    const other = await storedSite("https://florist.test/", { name: "Florist" });
    const [token, otherToken] = [await newToken(), await newToken(other.id)];
    const { headers, body } = await open(token);
    expect(headers).toMatchObject({
      "cache-control": "private, no-store",
      "referrer-policy": "no-referrer",
      "x-robots-tag": expect.stringContaining("noindex"),
      "content-security-policy": expect.stringContaining("default-src 'none'"),
    });
    expect(body).toContain("Bakery: Website report for December 2026");
    expect(body.match(/(?<=href=").*?(?=")/g)).toEqual(["?month=2027-01", "?month=2026-12", "?month=2026-11"]);
    expect(body).not.toMatch(new RegExp(`florist|mapwright|${token}`, "i"));
    expect((await open(token, "2027-01")).body).toContain("January 2027 so far");
    expect((await open(token, "nonsense")).body).toBe(body);
    expect((await open(otherToken)).body).toContain("Florist");
    expect(await newToken()).toBe(token);
  });

  test("is written to no log, and is not readable in the database", async () => {
    const token = await newToken();
    expect(redact(`GET /r/${token}?month=2027-01`)).toBe("GET /r/[hidden]?month=2027-01");
    expect(
      JSON.stringify(["Activity", "ReportLink"].map((table) => sql(`SELECT * FROM ${table}`).all())),
    ).not.toContain(token);
  });

  test("once revoked, or once its site is deleted, is like one that never was", async () => {
    const unknown = await open("x".repeat(43));
    expect(unknown.status).toBe(404);
    const first = await newToken();
    await revokeReportLink(id, USER);
    const second = await newToken();
    expect([await open(first), (await open(second)).status]).toEqual([unknown, 200]);
    await saveRecipients(id, [ANN], USER);
    await requestDeletion(getSite(id), USER);
    expect(await open(second)).toEqual(unknown);
    await deleteSite(id);
    expect([await open(second), recipientAddresses(id)]).toEqual([unknown, []]);
  });

  test("waits while a restore is paused, and one revoked since the backup stays so", async () => {
    const other = await storedSite("https://florist.test/");
    const tokens = [await newToken(), await newToken(other.id)];
    const statuses = async () => (await Promise.all(tokens.map((token) => open(token)))).map(({ status }) => status);
    const file = makeBackup();
    await revokeReportLink(id, USER);
    restoreFrom(file);
    expect(await statuses()).toEqual([404, 404]);
    await resumeAfterRestore(USER);
    expect(await statuses()).toEqual([404, 200]);
  });

  test("outlasts a new secret key, and ends with a lost one", async () => {
    const token = await newToken();
    await resetSecretKey();
    expect(await newToken()).toBe(token);
    fs.rmSync(dataFolder("secret.key"));
    await resetSecretKey();
    expect([(await open(token)).status, reportLinkPath(id)]).toEqual([404, undefined]);
    expect((await open(await newToken())).status).toBe(200);
  });
});
