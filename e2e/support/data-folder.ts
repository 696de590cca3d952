import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterEach, beforeEach, onTestFinished } from "vitest";
import { closeDatabase } from "@/lib/store/database/connection";

/** A folder that is removed when the running test ends. */
export function scratchFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "mapwright-test-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives each test in the file its own empty data folder, and so its own database. */
export function freshDataFolder() {
  beforeEach(() => {
    process.env.MAPWRIGHT_DATA = scratchFolder();
  });
  afterEach(closeDatabase);
}
