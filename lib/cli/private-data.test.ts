import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { mapwright, startProgram } from "@/e2e/support/program.mjs";
import { unpackReleasedData } from "@/e2e/support/released-data";
import { dataFolder } from "../base/folders";

freshDataFolder();

/** The mode of each database and key in the data folder, at any depth. */
function modes() {
  const names = fs.readdirSync(dataFolder(), { recursive: true }).filter((name) => /\.(db|key)\b/.test(name));
  return Object.fromEntries(names.map((name) => [name, (fs.statSync(dataFolder(name)).mode & 0o777).toString(8)]));
}

test("in a folder that everybody may read, a running server's database and key are its owner's alone", async () => {
  fs.chmodSync(dataFolder(), 0o755);
  const app = await startProgram(["--port", "0"]);
  onTestFinished(() => app.signalAll("SIGKILL"));
  expect(modes()).toEqual({
    "mapwright.db": "600",
    "mapwright.db-wal": "600",
    "mapwright.db-shm": "600",
    "secret.key": "600",
  });
});

test("an older installation's files become private, as are the copies made by an upgrade and a restore", async () => {
  unpackReleasedData(dataFolder());
  unpackReleasedData(dataFolder("backups", "before-restore-20260101000000000"));
  for (const name of Object.keys(modes())) fs.chmodSync(dataFolder(name), 0o644);
  const backup = `${scratchFolder()}/site.backup`;
  for (const command of ["backup", "restore"]) {
    expect((await mapwright([command, backup])).code).toBe(0);
    expect(new Set(Object.values(modes())), command).toEqual(new Set(["600"]));
  }
  expect(Object.keys(modes())).toContainEqual(expect.stringMatching(/^backups\/before-\d+_\w+\.db$/));
  expect(fs.statSync(backup).mode & 0o777).toBe(0o600);
});

test("another account is told whose command it is to run", async () => {
  await mapwright(["sites"]);
  fs.chmodSync(dataFolder(), 0o755);
  // Root may read anything, so there the command runs as nobody; any other account shuts itself out.
  const asRoot = process.getuid() === 0;
  if (!asRoot) fs.chmodSync(dataFolder("mapwright.db"), 0);
  const result = await mapwright(["sites"], asRoot ? { uid: 65534, gid: 65534 } : {});
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("as the account that owns it") });
});
