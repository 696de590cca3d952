import { once } from "node:events";
import fs from "node:fs";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/sites";
import { spawnSource } from "@/e2e/support/source-process";
import { dataFolder } from "../base/folders";
import { seal, unseal } from "../settings/secrets";
import { closeDatabase, databaseFile } from "../store/database/connection";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import { backUp } from "./backup";
import { restore } from "./restore";
import { hashBytes, readStored, removeStored, store, storedPath } from "./store";

freshDataFolder();

const SITEMAP = Buffer.from("<urlset/>".repeat(2000));
const siteNames = () =>
  sql("SELECT name FROM Site ORDER BY id")
    .all()
    .map(({ name }) => name);
const addSite = (name) => storedSite(`http://127.0.0.1:8000/${name}/`, { name });

/** Backs up a site with one published file. */
async function makeBackup() {
  const { id } = await addSite("first");
  await store(hashBytes(SITEMAP), SITEMAP, "test");
  await write(() => {
    sql(
      "INSERT INTO Version (id, siteId, number, createdAt, layout, lastDirtyId, complete) VALUES (1, ?, 1, 0, '{}', 0, 1)",
    ).run(id);
    sql(`INSERT INTO VersionFile (versionId, name, kind, hash, bytes, count, changedAt, series, part, used)
      VALUES (1, 'sitemap.xml', 'index', ?, 0, 0, 0, '', 0, 0)`).run(hashBytes(SITEMAP));
  });
  const file = `${scratchFolder()}/site.backup`;
  expect(backUp(file)).toMatchObject({ sites: 1, missingFiles: 0 });
  closeDatabase();
  return file;
}

const change = (file, statement) => new Database(file).exec(statement).close();

test("a backup is private, and brings back the database, the files and the key in a new place", async () => {
  const sealed = seal("hunter2");
  const file = await makeBackup();
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  process.env.MAPWRIGHT_DATA = `${scratchFolder()}/new`;
  expect(restore(file)).toEqual({
    sites: 1,
    missingFiles: 0,
    lockedOut: [],
    keptIn: undefined,
    backupAt: expect.any(Number),
  });
  expect([siteNames(), readStored(hashBytes(SITEMAP)), unseal(sealed)]).toEqual([["first"], SITEMAP, "hunter2"]);
  expect(backUp(file).sites).toBe(1);
});

test("what a restore replaces is kept as a working data folder", async () => {
  const file = await makeBackup();
  await addSite("later");
  closeDatabase();
  const { keptIn } = restore(file);
  expect(siteNames()).toEqual(["first"]);
  closeDatabase();
  process.env.MAPWRIGHT_DATA = keptIn;
  expect([siteNames(), readStored(hashBytes(SITEMAP))]).toEqual([["first", "later"], SITEMAP]);
});

test("a damaged database can be restored over", async () => {
  const file = await makeBackup();
  fs.writeFileSync(databaseFile(), "ruined".repeat(1000));
  restore(file);
  expect(siteNames()).toEqual(["first"]);
});

test("while another process writes, a backup is consistent and a restore is refused", async () => {
  const file = await makeBackup();
  const writer = spawnSource(`import { sql } from "./lib/store/database/sql";
import { write } from "./lib/store/transaction";
    for (let i = 0; ; i++) {
      await write(() => ["a", "b"].map((half) => sql("INSERT INTO Setting VALUES (?, '0')").run(half + i)));
      if (i === 0) console.log("writing");
      await new Promise((next) => setTimeout(next, 1));
    }`);
  await once(writer.stdout, "data");
  backUp(file);
  closeDatabase();
  expect(() => restore(file)).toThrow("Mapwright is using");
  writer.kill("SIGKILL");
  await once(writer, "exit");
  restore(file);
  const { a, b } = sql("SELECT sum(key LIKE 'a%') AS a, sum(key LIKE 'b%') AS b FROM Setting").get();
  expect(a).toBeGreaterThan(0);
  expect(b).toBe(a);
});

test.each([
  ["missing", (file) => fs.rmSync(file), "There is no file"],
  ["empty", (file) => fs.writeFileSync(file, ""), "is not a Mapwright backup"],
  ["of another kind", (file) => fs.writeFileSync(file, "notes ".repeat(500)), "is not a Mapwright backup"],
  ["cut short", (file) => fs.truncateSync(file, fs.statSync(file).size / 2), "is damaged"],
  ["altered", (file) => change(file, "UPDATE _file SET bytes = x'00' WHERE name LIKE 'files/%'"), "is damaged"],
  ["naming a file elsewhere", (file) => change(file, "INSERT INTO _file VALUES ('../stray', x'00')"), "is damaged"],
  ["newer", (file) => change(file, "INSERT INTO _migration VALUES ('99990101_later', 0)"), "newer Mapwright"],
])("a backup that is %s is refused, and changes nothing", async (_, spoil, message) => {
  const file = await makeBackup();
  await addSite("later");
  closeDatabase();
  spoil(file);
  expect(() => restore(file)).toThrow(message);
  expect(siteNames()).toEqual(["first", "later"]);
  expect(fs.readdirSync(dataFolder(), { recursive: true }).filter((name) => name.startsWith("backups/"))).toEqual([]);
});

test("the copy taken before a migration can be restored, and the files and key stay", async () => {
  const sealed = seal("hunter2");
  await makeBackup();
  const copy = `${scratchFolder()}/before-migration.db`;
  sql("VACUUM INTO ?").run(copy);
  await addSite("later");
  closeDatabase();
  expect(restore(copy)).toMatchObject({ sites: 1, missingFiles: 0 });
  expect([siteNames(), readStored(hashBytes(SITEMAP)), unseal(sealed)]).toEqual([["first"], SITEMAP, "hunter2"]);
});

test("a backup replaces only a backup", async () => {
  await makeBackup();
  const notes = `${scratchFolder()}/notes.txt`;
  fs.writeFileSync(notes, "mine");
  for (const target of [notes, databaseFile()]) expect(() => backUp(target)).toThrow("is not a Mapwright backup");
  expect(() => backUp(dataFolder())).toThrow("is not a file");
  expect(() => backUp(dataFolder("nowhere/x"))).toThrow("There is no folder");
  expect(fs.readFileSync(notes, "utf8")).toBe("mine");
});

test.each([
  ["lost", removeStored],
  ["garbled", (hash) => fs.writeFileSync(storedPath(hash), "garbled")],
])("a file that the data folder has %s is counted, and stops no backup or restore", async (_, spoil) => {
  const file = await makeBackup();
  spoil(hashBytes(SITEMAP));
  expect(backUp(file).missingFiles).toBe(1);
  closeDatabase();
  expect(restore(file).missingFiles).toBe(1);
});
