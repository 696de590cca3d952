import fs from "node:fs";
import path from "node:path";
import Database from "better-sqlite3";
import { unzipSync } from "fflate";
import { beforeEach, describe, expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { startSession } from "../../auth/sessions";
import { dataFolder } from "../../base/folders";
import { unpackLines } from "../../changes/text";
import { getCrawl } from "../../crawl/crawls";
import { hashBytes, readStored } from "../../files/store";
import { judgeSite } from "../../pages/verdicts/judge";
import { versionFiles } from "../../publish/versions/versions";
import { readAccess } from "../../sites/access";
import { getSite } from "../../sites/site";
import { verdictCounts } from "../pages/counts";
import { lastDirtyId } from "../publish/dirty-pages";
import { liveVersion } from "../publish/versions";
import { write } from "../transaction";
import { databaseFile } from "./connection";
import { db } from "./prisma";
import { sql } from "./sql";

freshDataFolder();

const FIXTURES = path.resolve(import.meta.dirname, "../../../e2e/fixtures");
/** The site of 1.0 has a password, so a migration adds the profile of pages that were read with it. */
const CONTENTS = {
  "data-1.0.zip": { pages: 37, verdicts: { listed: 23, excluded: 1, rule: 5 }, addedProfiles: 1 },
  "data-1.1.zip": { pages: 47, verdicts: { listed: 30, excluded: 1, rule: 5, variant: 2 }, addedProfiles: 0 },
};

/** Released tables, by the names that they have now. */
const RENAMED = {
  Told: "SubmittedUrl",
  Touch: "DirtyPage",
  Tally: "VerdictCount",
  Reader: "ReadProfile",
  Repeat: "RepeatedBlock",
};

function rowCounts(prepare) {
  const tables = prepare(
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('_migration', 'sqlite_sequence')",
  ).all();
  return Object.fromEntries(
    tables.map(({ name }) => [RENAMED[name] ?? name, prepare(`SELECT count(*) AS rows FROM "${name}"`).get().rows]),
  );
}

// Each is the sample site as a release left it: crawled, curated, published and submitted. They are never made again.
describe.each(fs.readdirSync(FIXTURES).filter((name) => /^data-.*\.zip$/.test(name)))("%s", (name) => {
  const { pages, verdicts, addedProfiles } = CONTENTS[name];
  beforeEach(() => {
    for (const [file, bytes] of Object.entries(unzipSync(fs.readFileSync(path.join(FIXTURES, name))))) {
      fs.mkdirSync(path.dirname(dataFolder(file)), { recursive: true });
      fs.writeFileSync(dataFolder(file), bytes);
    }
  });

  test("no row is lost in opening it", () => {
    const released = new Database(databaseFile());
    const before = rowCounts((text) => released.prepare(text));
    released.close();
    expect(before.Page).toBe(pages);
    expect(rowCounts(sql)).toMatchObject({ ...before, ReadProfile: before.ReadProfile + addedProfiles });
    expect(sql("PRAGMA integrity_check").all()).toEqual([{ integrity_check: "ok" }]);
  });

  test("its pages, choices and rules give the same verdicts, and its text can be read", async () => {
    expect(verdictCounts(1)).toMatchObject(verdicts);
    await judgeSite(getSite(1));
    expect(verdictCounts(1)).toMatchObject(verdicts);
    expect(getCrawl(1)).toMatchObject({ state: "finished", complete: true });
    const page = await db().page.findFirstOrThrow({ where: { path: "/breads/brioche/" }, include: { text: true } });
    expect(unpackLines(page.text.seen)[0]).toBe(page.title);
    expect(page).toMatchObject({ title: expect.stringContaining("Brioche"), date: expect.any(Number) });
  });

  test("its live files are whole, and its receipts are there", async () => {
    const files = versionFiles(1, getSite(1).liveVersion);
    expect(files.map((file) => file.name)).toEqual(expect.arrayContaining(["sitemap.xml", "rss.xml", "llms.txt"]));
    for (const { hash } of files) expect(hashBytes(readStored(hash))).toBe(hash);
    expect(await db().receipt.count({ where: { siteId: 1 } })).toBe(3);
  });

  test("a page that changes after the upgrade is read by the next publication", async () => {
    await write(() => sql("UPDATE Page SET title = 'Edited' WHERE path = '/breads/brioche/'").run());
    expect(lastDirtyId(1)).toBeGreaterThan(liveVersion(1).lastDirtyId);
  });

  test("its administrator can sign in, and its secrets can be read", async () => {
    expect(await startSession("admin@example.com", "only for screenshots")).toEqual(expect.any(String));
    expect(readAccess(getSite(1)).basicAuth).toEqual({ user: "baker", password: "only for the fixture" });
  });
});
