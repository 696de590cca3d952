import fs from "node:fs";
import path from "node:path";
import Database from "better-sqlite3";
import { unzipSync } from "fflate";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { startMailServer } from "@/e2e/support/mail-server";
import { saveMailSettings } from "../alerts/mail";
import { DAY } from "../base/clock";
import { dataFolder } from "../base/folders";
import { sendAllAlerts } from "../pipeline/alerts";
import { getSite } from "../sites/site";
import { databaseFile } from "../store/database/connection";
import { recordSuccess } from "../store/statuses";
import { write } from "../store/transaction";
import { siteStatuses } from "./statuses";

freshDataFolder();
afterEach(() => void vi.useRealTimers());

const RELEASED = path.resolve(import.meta.dirname, "../../e2e/fixtures/data-1.0.zip");
const problem = (kind) => `'${JSON.stringify({ kind, message: "It failed.", remedy: "Mend it.", refused: true })}'`;
const alert = (topic, cause, clearedAt = "NULL") =>
  `INSERT INTO Alert (siteId, topic, cause, message, remedy, openedAt, mailedAt, clearedAt)
   VALUES (1, '${topic}', ${cause}, 'It failed.', 'Mend it.', 1, 1, ${clearedAt});`;

/** Opens the data of 1.0.0 after `changes`, just after its last crawl. Returns the subjects of the mail that is sent. */
async function upgrade(changes = "") {
  for (const [file, bytes] of Object.entries(unzipSync(fs.readFileSync(RELEASED)))) {
    fs.mkdirSync(path.dirname(dataFolder(file)), { recursive: true });
    fs.writeFileSync(dataFolder(file), bytes);
  }
  const released = new Database(databaseFile());
  released.exec(`UPDATE Site SET settings = json_set(settings, '$.schedule.recipients', json('["a@example.test"]'))`);
  released.exec(changes);
  vi.useFakeTimers({ toFake: ["Date"], now: released.prepare("SELECT max(updatedAt) FROM Crawl").pluck().get() + DAY });
  released.close();
  const mail = await startMailServer();
  onTestFinished(mail.close);
  await saveMailSettings(mail.settings, "right");
  return async () => {
    await sendAllAlerts();
    return mail.messages.splice(0).map(({ subject }) => subject.replace(/.*\] /, ""));
  };
}

function subjectsThatAre(wanted) {
  return [...new Set(siteStatuses(getSite(1)).flatMap(({ subject, state }) => (state === wanted ? subject : [])))];
}

test("a healthy site opens with the evidence that it had, which ages like any other", async () => {
  const alerts = await upgrade();
  expect(await alerts()).toEqual([]);
  expect(subjectsThatAre("good")).toEqual(["crawl", "publish", "live", "engine"]);
  vi.advanceTimersByTime(40 * DAY);
  expect([subjectsThatAre("good"), subjectsThatAre("bad"), await alerts()]).toEqual([[], [], []]);
});

test("problems stay problems, and nobody hears of them again until one really ends", async () => {
  const alerts = await upgrade(`
    INSERT INTO Crawl (siteId, kind, state, startedAt, updatedAt, problem) VALUES (1, 'full', 'failed', 1, 1, ${problem("dns")});
    INSERT INTO Crawl (siteId, kind, state, startedAt, updatedAt, cutShortBy) VALUES (1, 'full', 'finished', 2, 2, 'stopped');
    ${alert("crawl", "'dns'", 3)}
    UPDATE Delivery SET problem = ${problem("target-login")};
    ${alert("delivery", "'target-login'")}
    UPDATE Engine SET trouble = ${problem("refused")}, failures = 1;
    ${alert("engines", "(SELECT group_concat(id) FROM Engine)")}
    INSERT INTO Setting VALUES ('mail-problem', ${problem("mail")});`);
  expect(await alerts()).toEqual([]);
  expect(subjectsThatAre("bad")).toEqual(["crawl", "delivery", "engine", "mail-server"]);
  await write(() => recordSuccess({ siteId: 1, subject: "delivery" }));
  expect(await alerts()).toEqual(["Delivery works again"]);
});
