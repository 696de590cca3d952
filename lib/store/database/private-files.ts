import fs from "node:fs";
import path from "node:path";
import { errorCode } from "../../base/errors";
import { dataFolder } from "../../base/folders";
import { log } from "../../base/log";

const STATE_FILE = /^(mapwright\.db(-wal|-shm)?|secret(-\d+)?\.key|before-.*\.db|daily-.*\.backup)$/;
const FOLDER_OF_COPIES = /^(backups|before-restore-\d+)$/;

/** SQLite would create the file readable by all. It accepts an empty one, and gives its mode to the -wal and -shm. */
export function createPrivateFile(file: string): void {
  try {
    fs.writeFileSync(file, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
}

/** Creates a private file whole, unless another process gets there first. */
export function createOnce(file: string, content: string | Buffer): void {
  const draft = `${file}.${process.pid}`;
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  try {
    fs.writeFileSync(draft, content, { mode: 0o600, flush: true });
    // Unlike a rename, a link replaces nothing.
    fs.linkSync(draft, file);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function restrictToOwner(file: string): void {
  const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode ?? 0;
  if (mode & 0o077) fs.chmodSync(file, mode & 0o700);
}

/**
 * Takes other users' access away from the databases and keys in the data folder, and in the copies kept under it. The
 * folder's own mode stays, as it may hold other things too.
 */
export function restrictDataFiles(folder = dataFolder()): void {
  for (const name of fs.readdirSync(folder)) {
    const file = path.join(/*turbopackIgnore: true*/ folder, name);
    try {
      if (STATE_FILE.test(name)) restrictToOwner(file);
      else if (FOLDER_OF_COPIES.test(name)) restrictDataFiles(file);
    } catch (error) {
      // Only a file's owner may change its mode, and some mounted volumes have no modes.
      log.warn("data.not-private", { file, error });
    }
  }
}
