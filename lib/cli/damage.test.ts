import { execFileSync } from "node:child_process";
import fs from "node:fs";
import Database from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { contentsOf, zeroPage } from "@/e2e/support/damage";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { launch, mapwright } from "@/e2e/support/program.mjs";
import { unpackReleasedData } from "@/e2e/support/released-data";
import { dataFolder } from "../base/folders";
import { makeDailyBackup, todaysBackupFile } from "../files/daily-backup";
import { restore } from "../files/restore";
import { resetSecretKey } from "../settings/secrets-recovery";
import { readAccess } from "../sites/access";
import { getSite } from "../sites/site";
import { serverProblem } from "../status/server";
import { closeDatabase, connection, databaseFile } from "../store/database/connection";
import { checkData } from "./data-check";

freshDataFolder();

const keyFile = () => dataFolder("secret.key");

/** The sample site, published, with a password. */
function install() {
  unpackReleasedData(dataFolder());
  connection();
  closeDatabase();
}

function replaceWithOtherDatabase(file) {
  fs.rmSync(file);
  new Database(file).exec("CREATE TABLE Notes (text)").close();
}

const DAMAGE = [
  [databaseFile, "is empty", (file) => fs.truncateSync(file)],
  [databaseFile, "is missing", (file) => fs.rmSync(file)],
  [databaseFile, "is damaged", (file) => fs.truncateSync(file, fs.statSync(file).size / 2)],
  [databaseFile, "is damaged", (file) => fs.truncateSync(file, 50)],
  [databaseFile, "is damaged", (file) => fs.writeFileSync(file, "ruined".repeat(1000))],
  [databaseFile, "is damaged", zeroPage],
  [databaseFile, "holds none of Mapwright's tables", replaceWithOtherDatabase],
  [keyFile, "is empty", (file) => fs.truncateSync(file)],
  [keyFile, "is missing", (file) => fs.rmSync(file)],
  [keyFile, "is garbled", (file) => fs.writeFileSync(file, "not a key\n")],
  [keyFile, "is garbled", (file) => fs.truncateSync(file, 40)],
  [keyFile, "belongs to another database", (file) => fs.writeFileSync(file, "ab".repeat(32))],
].map(([file, fault, spoil]) => ({ file, fault, spoil }));

test.each(DAMAGE)("%#: a file that $fault is named, nothing changes, and the backup brings it back", (damage) => {
  install();
  makeDailyBackup(todaysBackupFile());
  closeDatabase();
  damage.spoil(damage.file());
  const before = contentsOf(dataFolder());

  expect(checkData).toThrow(`${damage.file()} ${damage.fault}`);
  const backup = todaysBackupFile();
  expect(checkData).toThrow(
    expect.objectContaining({
      problem: expect.objectContaining({ remedy: expect.stringContaining(`restore ${backup}`) }),
    }),
  );
  closeDatabase();
  expect(contentsOf(dataFolder())).toEqual(before);

  restore(backup);
  checkData();
  expect(readAccess(getSite(1)).basicAuth.user).toBe("baker");
});

/** The arguments that a shell makes of the first command in what `check` says. */
async function advisedArguments(options) {
  const [, command] = /`mapwright (.*?)`/.exec((await mapwright(["check"], options)).stderr);
  return execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" })
    .trimEnd()
    .split("\n");
}

test.each(["mapwright.db", "secret.key"])("the command that restores %s can be pasted into a shell", async (name) => {
  const data = `${scratchFolder()}/Ann's $data (new)`;
  const options = { env: { MAPWRIGHT_DATA: data } };
  unpackReleasedData(data);
  await mapwright(["backup", "--daily"], options);
  fs.truncateSync(`${data}/${name}`);
  const restored = await mapwright(await advisedArguments(options));
  expect(restored).toMatchObject({ code: 0, stderr: "", stdout: expect.stringContaining(`to ${data}.`) });
  expect(restored.stdout.includes("API tokens are those of the backup")).toBe(name === "mapwright.db");
});

test("after a new key, the advice passes over the copies that need the old one", async () => {
  install();
  makeDailyBackup(todaysBackupFile());
  await resetSecretKey();
  closeDatabase();
  fs.truncateSync(databaseFile());
  restore((await advisedArguments())[1]);
  checkData();
  expect(readAccess(getSite(1)).basicAuth.user).toBe("baker");
});

test.each([
  ["database", databaseFile, zeroPage],
  ["key", keyFile, (file) => fs.rmSync(file)],
])("every command that uses the data folder refuses a damaged %s", async (_, file, spoil) => {
  install();
  spoil(file());
  const before = contentsOf(dataFolder());
  const ARGUMENTS = {
    generate: ["http://127.0.0.1:9/", "--out", scratchFolder()],
    start: ["--port", "0"],
    run: ["1"],
    add: ["http://127.0.0.1:9/"],
    user: ["reset-password", "admin@example.com"],
    backup: [`${scratchFolder()}/site.backup`],
  };
  const commands = [...(await mapwright(["--help"])).stdout.matchAll(/^ {2}(\S+) /gm)].map(([, name]) => name);
  for (const name of commands.filter((name) => !["dev", "worker", "restore", "reset-key"].includes(name))) {
    const result = await mapwright([name, ...(ARGUMENTS[name] ?? [])]);
    expect(result, name).toMatchObject({ code: 1, stderr: expect.stringContaining(file()) });
  }
  expect(contentsOf(dataFolder())).toEqual(before);
});

test("an empty database is refused even with nothing beside it, and its log is left alone", () => {
  fs.writeFileSync(databaseFile(), "");
  expect(connection).toThrow("is empty");
  fs.renameSync(databaseFile(), `${databaseFile()}-wal`);
  fs.writeFileSync(`${databaseFile()}-wal`, "the last writes");
  expect(connection).toThrow("is missing");
  expect(fs.readdirSync(dataFolder())).toEqual(["mapwright.db-wal"]);
});

test("a damaged database is not migrated", () => {
  unpackReleasedData(dataFolder());
  zeroPage(databaseFile());
  const before = contentsOf(dataFolder());
  expect(connection).toThrow(`${databaseFile()} is damaged`);
  expect(contentsOf(dataFolder())).toEqual(before);
});

test.each(["backup", "check", "reset-key"])("%s does not take a mistyped folder for an empty one", async (name) => {
  const result = await mapwright([name, ...(name === "backup" ? ["--daily"] : [])]);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("There is no Mapwright database") });
  expect(fs.readdirSync(dataFolder())).toEqual([]);
});

describe("a large database", () => {
  function installLarge() {
    install();
    new Database(databaseFile()).exec("CREATE TABLE Bulk AS SELECT zeroblob(17e6)").close();
  }

  test("is read through after the server has started, which then ends, and from then on by every command", async () => {
    installLarge();
    const sound = fs.readFileSync(databaseFile());
    zeroPage(databaseFile(), "Inspection");
    expect((await mapwright(["sites"])).code).toBe(0);

    const { child, ended } = launch(["start", "--port", "0"], {});
    onTestFinished(() => void child.kill("SIGKILL"));
    const refusal = { code: 1, stderr: expect.stringContaining(`${databaseFile()} is damaged`) };
    expect(await ended).toMatchObject({ ...refusal, stdout: expect.stringContaining("is running") });
    expect(await mapwright(["sites"])).toMatchObject(refusal);
    expect(serverProblem().kind).toBe("damaged-database");

    fs.writeFileSync(databaseFile(), sound);
    expect((await mapwright(["sites"])).code).toBe(0);
    expect(serverProblem().kind).not.toBe("damaged-database");
  });

  test("is called damaged by a command that meets a damaged page", async () => {
    installLarge();
    zeroPage(databaseFile(), "Site");
    const result = await mapwright(["sites"]);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringMatching(/mapwright\.db.* is damaged/) });
  });
});
