import fs from "node:fs";
import { expect, test } from "vitest";
import { zeroPage } from "@/e2e/support/damage";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { unpackReleasedData } from "@/e2e/support/released-data";
import { DAY } from "../base/clock";
import { dataFolder } from "../base/folders";
import { todaysBackupFile } from "../files/daily-backup";
import { systemStatus } from "../status/system";
import { closeDatabase, connection, databaseFile } from "../store/database/connection";
import { keptBackups } from "../store/database/kept-backups";
import { backUpIfDue } from "./daily-backup";

freshDataFolder();

const backUp = () => backUpIfDue(new AbortController().signal);
const filesOf = (kind) => keptBackups().flatMap((backup) => (backup.kind === kind ? backup.file : []));

function plant(name, days) {
  const time = new Date(Date.now() + days * DAY);
  const file = dataFolder("backups", name.replace("DATE", time.toISOString().slice(0, 10)));
  fs.mkdirSync(dataFolder("backups"), { recursive: true });
  fs.writeFileSync(file, "");
  fs.utimesSync(file, time, time);
  return file;
}

test("one backup is made a day, the last five are kept, and other files are left alone", async () => {
  unpackReleasedData(dataFolder());
  const [, ...earlier] = [400, -2, -3, -4, -5, -6].map((days) => plant("daily-DATE.backup", days));
  const [mine, leftOver] = [plant("mine.backup", -9), plant("daily-DATE.backup.123.partial", -2)];
  await backUp();
  expect(filesOf("daily")).toEqual([todaysBackupFile(), ...earlier.slice(0, 4)]);
  expect([fs.existsSync(mine), fs.existsSync(leftOver)]).toEqual([true, false]);
  const { backups } = systemStatus();
  await backUp();
  expect(systemStatus()).toMatchObject({ backups, backupFailure: null });
});

test("the last three copies from before a migration are kept", () => {
  unpackReleasedData(dataFolder());
  const earlier = [1, 2, 3].map((number) => plant(`before-${number}_old.db`, -number));
  connection();
  expect(filesOf("migration").slice(1)).toEqual(earlier.slice(0, 2));
});

test.each([
  ["database", () => zeroPage(databaseFile()), "mapwright.db is damaged"],
  ["key", () => fs.writeFileSync(dataFolder("secret.key"), "ab".repeat(32)), "secret.key belongs to another"],
])("a damaged %s pushes out no good backup, and the System screen says why", async (_, spoil, reason) => {
  unpackReleasedData(dataFolder());
  connection();
  closeDatabase();
  const earlier = [-2, -3, -4, -5, -6].map((days) => plant("daily-DATE.backup", days));
  spoil();
  await backUp();
  expect([filesOf("daily"), systemStatus().backupFailure]).toEqual([earlier, expect.stringContaining(reason)]);
});
