import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { spawnSource } from "@/e2e/support/source-process";
import { problemOf } from "../../base/errors";
import { write } from "../transaction";
import { databaseFile } from "./connection";
import { db } from "./prisma";
import { sql } from "./sql";

freshDataFolder();

const keys = async () => (await db().setting.findMany({ orderBy: { key: "asc" } })).map(({ key }) => key);
const insert = (key) => sql("INSERT INTO Setting (key, value) VALUES (?, '0')").run(key);

test("a rollback erases no unrelated write, and nobody reads what it wrote", async () => {
  let opened = () => {};
  const isOpen = new Promise((resolve) => (opened = resolve));
  const doomed = db().$transaction(async (tx) => {
    await tx.setting.create({ data: { key: "doomed", value: "0" } });
    opened();
    await sleep(100);
    throw new Error("changed my mind");
  });
  await isOpen;
  expect(sql("SELECT key FROM Setting").all()).toEqual([]);
  const [seen] = await Promise.all([
    keys(),
    db().setting.create({ data: { key: "by prisma", value: "0" } }),
    write(() => insert("by sql")),
    expect(doomed).rejects.toThrow("changed my mind"),
  ]);
  expect(seen).not.toContain("doomed");
  expect(await keys()).toEqual(["by prisma", "by sql"]);
});

test("no other process can commit between a transaction's read and its write", async () => {
  await write(() => insert("count"));
  const other = new Database(databaseFile(), { timeout: 0 });
  await db().$transaction(async (tx) => {
    await tx.setting.findMany();
    expect(() => other.exec("UPDATE Setting SET value = '99'")).toThrow("database is locked");
    await tx.setting.update({ where: { key: "count" }, data: { value: "1" } });
  });
  expect(other.prepare("SELECT value FROM Setting").pluck().get()).toBe("1");
  other.close();
});

test("two processes that read, then write, lose no update", async () => {
  await write(() => insert("count"));
  const other = spawnSource(`import { sql } from "./lib/store/database/sql";
import { write } from "./lib/store/transaction";
    for (let i = 0; i < 50; i++) {
      await write(() => sql("UPDATE Setting SET value = CAST(value AS INTEGER) + 1").run());
      console.log(i);
      await new Promise((next) => setTimeout(next, 5));
    }`);
  const exited = once(other, "exit");
  await once(other.stdout, "data");
  for (let i = 0; i < 50; i++) {
    await db().$transaction(async (tx) => {
      const { value } = await tx.setting.findFirstOrThrow();
      await tx.setting.updateMany({ data: { value: String(Number(value) + 1) } });
    });
  }
  await exited;
  expect((await db().setting.findFirstOrThrow()).value).toBe("100");
});

test("a write that throws leaves nothing, and the connection usable", async () => {
  await expect(write(() => [insert("twice"), insert("twice")])).rejects.toThrow("UNIQUE");
  await write(() => insert("once"));
  expect(await keys()).toEqual(["once"]);
});

test("a full disk is named as such, and Prisma writes again once there is room", async () => {
  await write(() => insert("first"));
  await db().$queryRawUnsafe("PRAGMA max_page_count = 1");
  const tooMuch = { data: { key: "large", value: "x".repeat(1_000_000) } };
  for (const attempt of [
    () => db().setting.create(tooMuch),
    () => db().$transaction((tx) => tx.setting.create(tooMuch)),
  ])
    expect(problemOf(await attempt().catch((error) => error)).kind).toBe("disk-full");
  await db().$queryRawUnsafe("PRAGMA max_page_count = 1000000");
  await db().setting.create(tooMuch);
  expect(await keys()).toEqual(["first", "large"]);
});
