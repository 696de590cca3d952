import fs from "node:fs";
import Database from "better-sqlite3";
import { AppError } from "../../base/errors";
import { appFolder, dataFolder } from "../../base/folders";
import { keepCopy } from "./copy";
import { damagedDatabase } from "./damage";
import { DERIVED_OBJECTS } from "./derived";
import { removeOldBackups } from "./kept-backups";

/** What a new database starts as. It is never an empty file, so an empty one is always a sign of damage. */
export function blankDatabase(): Buffer {
  const blank = new Database(":memory:");
  const bytes = blank.exec("CREATE TABLE _migration (name TEXT PRIMARY KEY, appliedAt REAL NOT NULL)").serialize();
  blank.close();
  return bytes;
}

function appliedMigrations(sqlite: Database.Database): string[] {
  if (!sqlite.prepare("SELECT 1 FROM sqlite_schema WHERE name = '_migration'").get())
    throw damagedDatabase(sqlite.name, "holds none of Mapwright's tables");
  return sqlite.prepare<[], string>("SELECT name FROM _migration ORDER BY name").pluck().all();
}

/** The migrations that a database lacks. One that has others than this program knows is refused. */
export function pendingMigrations(sqlite: Database.Database, folder = appFolder("prisma/migrations")): string[] {
  const known = fs.readdirSync(folder).filter((name) => /^\d/.test(name));
  const applied = appliedMigrations(sqlite);
  if (applied.some((name) => !known.includes(name))) {
    throw new AppError("newer-database", {
      message: `The database ${sqlite.name} was written by a newer Mapwright, and has been left untouched.`,
      remedy: "Upgrade Mapwright, or restore a backup made by this version.",
    });
  }
  return known.filter((name) => !applied.includes(name)).sort();
}

function copyBefore(sqlite: Database.Database, migration: string): void {
  // Another process may have started at the same moment, and migrated first.
  const isPending = (): boolean => !appliedMigrations(sqlite).includes(migration);
  keepCopy(sqlite, dataFolder("backups", `before-${migration}.db`), isPending);
  removeOldBackups("migration");
}

/** Applies what is pending, whole or not at all, after copying a database that holds anything. */
export function migrate(sqlite: Database.Database, folder = appFolder("prisma/migrations")): void {
  const [first] = pendingMigrations(sqlite, folder);
  sqlite.pragma("journal_mode = WAL");
  if (first === undefined) return;
  if (appliedMigrations(sqlite).length > 0) copyBefore(sqlite, first);
  // Ignored inside a transaction; left on, rebuilding a table would cascade to its children.
  sqlite.pragma("foreign_keys = OFF");
  const apply = (): void => {
    // A trigger that names a table would stop that table's being rebuilt. All are made again below.
    const triggers = sqlite.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'trigger'").pluck();
    for (const name of triggers.all()) sqlite.exec(`DROP TRIGGER "${name}"`);
    for (const name of pendingMigrations(sqlite, folder)) {
      sqlite.exec(fs.readFileSync(`${folder}/${name}/migration.sql`, "utf8"));
      sqlite.prepare("INSERT INTO _migration VALUES (?, ?)").run(name, Date.now());
    }
    if (sqlite.prepare("PRAGMA foreign_key_check").get()) throw new Error("A migration broke a foreign key.");
    sqlite.exec(DERIVED_OBJECTS);
  };
  sqlite.transaction(apply).immediate();
}
