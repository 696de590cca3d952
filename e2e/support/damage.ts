import fs from "node:fs";
import Database from "better-sqlite3";

/** Zeroes the first page of a table or index, as a failing disk might. Nothing may have the database open. */
export function zeroPage(file: string, table = "Receipt") {
  const database = new Database(file);
  const page = database.prepare("SELECT rootpage FROM sqlite_schema WHERE name = ?").pluck().get(table) as number;
  const size = database.pragma("page_size", { simple: true }) as number;
  database.close();
  fs.writeFileSync(file, fs.readFileSync(file).fill(0, (page - 1) * size, page * size));
}

/** What a data folder holds, apart from SQLite's own working files. */
export function contentsOf(folder: string) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  return Object.fromEntries(
    names
      .filter((name) => !/-(wal|shm)$/.test(name) && fs.statSync(`${folder}/${name}`).isFile())
      .map((name) => [name, fs.readFileSync(`${folder}/${name}`, "base64")]),
  );
}
