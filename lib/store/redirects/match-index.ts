import Database from "better-sqlite3";

export interface IndexedPage {
  path: string;
  title: string;
  sketch: number[];
}

/** Which pages have which keys. It is a temporary database on disk, so a site of any size takes the same memory. */
export class MatchIndex {
  private readonly database = new Database("").exec(`
    PRAGMA journal_mode = OFF;
    CREATE TABLE Page (id INTEGER PRIMARY KEY, page TEXT);
    CREATE TABLE Key (key INTEGER, pageId INTEGER, PRIMARY KEY (key, pageId)) WITHOUT ROWID;
    CREATE TABLE Count (key INTEGER PRIMARY KEY, pages INTEGER);
    BEGIN`);
  private readonly insertPage = this.database.prepare("INSERT INTO Page VALUES (?, ?)");
  private readonly insertKeys = this.database.prepare("INSERT INTO Key SELECT value, ? FROM json_each(?)");
  private readonly countKeys = this.database.prepare(
    "INSERT INTO Count SELECT value, 1 FROM json_each(?) WHERE true ON CONFLICT DO UPDATE SET pages = pages + 1",
  );
  private readonly selectCount = this.database
    .prepare<[number], number>("SELECT pages FROM Count WHERE key = ?")
    .pluck();
  private readonly selectIds = this.database.prepare<[number], number>("SELECT pageId FROM Key WHERE key = ?").pluck();
  private readonly selectPage = this.database.prepare<[number], string>("SELECT page FROM Page WHERE id = ?").pluck();
  size = 0;

  add(page: IndexedPage, keys: ReadonlySet<number>): void {
    const list = JSON.stringify([...keys]);
    this.insertPage.run(++this.size, JSON.stringify(page));
    this.insertKeys.run(this.size, list);
    this.countKeys.run(list);
  }

  count(key: number): number {
    return this.selectCount.get(key) ?? 0;
  }

  idsWith(key: number): number[] {
    return this.selectIds.all(key);
  }

  page(id: number): IndexedPage {
    return JSON.parse(this.selectPage.get(id) ?? "null");
  }

  close(): void {
    this.database.close();
  }
}
