import { once } from "node:events";
import fs from "node:fs";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { spawnSource } from "@/e2e/support/source-process";
import { appFolder, dataFolder } from "../../base/folders";
import { ensureSite } from "../../sites/site";
import { parseSiteAddress } from "../../urls/address";
import { write } from "../transaction";
import { closeDatabase, connection, databaseFile } from "./connection";
import { migrate } from "./migrate";
import { sql } from "./sql";

freshDataFolder();

const NEXT = "99990101000000_next";
const column = (sqlite, query) => sqlite.prepare(query).pluck().all();

/** Migrates a database that holds a site and a rule, as a later version with one more migration would. */
async function upgrade(migration) {
  const { id } = await ensureSite(parseSiteAddress("http://127.0.0.1:8000/"), { name: "Before" });
  await write(() =>
    sql("INSERT INTO Rule (siteId, position, pattern, action) VALUES (?, 0, '/a*', 'exclude')").run(id),
  );
  const folder = scratchFolder();
  fs.cpSync(appFolder("prisma/migrations"), folder, { recursive: true });
  fs.mkdirSync(`${folder}/${NEXT}`);
  fs.writeFileSync(`${folder}/${NEXT}/migration.sql`, migration);
  migrate(connection().sqlite, folder);
}

test("a new database needs no copy", () => {
  connection();
  expect(fs.existsSync(dataFolder("backups"))).toBe(false);
});

test("a copy is taken before a migration", async () => {
  await upgrade("UPDATE Site SET name = 'After'");
  expect(fs.readdirSync(dataFolder("backups"))).toEqual([`before-${NEXT}.db`]);
  const copy = new Database(dataFolder("backups", `before-${NEXT}.db`));
  expect(column(copy, "SELECT name FROM Site")).toEqual(["Before"]);
  expect(column(connection().sqlite, "SELECT name FROM Site")).toEqual(["After"]);
  copy.close();
});

test("rebuilding a table keeps its children", async () => {
  await upgrade(`CREATE TABLE new_Site (id INTEGER PRIMARY KEY); INSERT INTO new_Site SELECT id FROM Site;
    DROP TABLE Site; ALTER TABLE new_Site RENAME TO Site;`);
  expect(column(connection().sqlite, "SELECT pattern FROM Rule")).toEqual(["/a*"]);
});

test.each([
  ["bad SQL", "CREATE TABLE Half (id); UPDATE Site SET name = 'After'; NONSENSE;"],
  ["a broken foreign key", "CREATE TABLE Half (id); DELETE FROM Site;"],
])("a migration with %s leaves nothing", async (_, migration) => {
  await expect(upgrade(migration)).rejects.toThrow(/syntax error|foreign key/);
  const { sqlite } = connection();
  expect(column(sqlite, "SELECT name FROM Site")).toEqual(["Before"]);
  expect(column(sqlite, "SELECT name FROM sqlite_schema")).not.toContain("Half");
  expect(column(sqlite, "SELECT name FROM _migration")).not.toContain(NEXT);
});

test("a newer database is refused untouched", async () => {
  await upgrade("CREATE TABLE Later (id)");
  closeDatabase();
  const before = fs.readFileSync(databaseFile());
  expect(connection).toThrow("written by a newer Mapwright");
  expect(fs.readFileSync(databaseFile()).equals(before)).toBe(true);
});

test("processes that start together on a new folder all succeed", async () => {
  // Each waits for the same moment, so that they really collide.
  const moment = Date.now() + 1500;
  const source = `import { connection } from "./lib/store/database/connection";
    await new Promise((go) => setTimeout(go, Math.max(0, ${moment} - Date.now()))); connection();`;
  const exits = await Promise.all([1, 2, 3, 4].map(() => once(spawnSource(source), "exit")));
  expect(exits.map(([code]) => code)).toEqual([0, 0, 0, 0]);
});
