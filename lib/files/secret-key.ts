import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { AppError } from "../base/errors";
import { installationFolder } from "../base/folders";
import { commandToRun } from "../base/words";
import { inInstallation, installationDatabaseFile } from "../store/database/connection";
import { keptBackups } from "../store/database/kept-backups";
import { createOnce } from "../store/database/private-files";
import { storedSecrets } from "../store/secrets";

const KEY = /^([0-9a-f]{2}){32,}$/i;

const keyFile = (): string => installationFolder("secret.key");

/** What the file holds, whether or not that is a key. */
export function secretKeyText(): string | undefined {
  return fs.existsSync(keyFile()) ? fs.readFileSync(keyFile(), "utf8").trim() : undefined;
}

export function unusableKey(fault: string): AppError {
  const data = ["--data", installationFolder()];
  const backup = keptBackups().find(({ kind }) => kind === "daily")?.file ?? "FILE";
  return new AppError("bad-secret-key", {
    message: `The key ${keyFile()} ${fault}, so the stored passwords and keys cannot be read.`,
    remedy: `Nothing was deleted. Put the right file back, or restore a backup, which holds it: ${commandToRun("restore", backup, ...data)}. If it is lost for good, ${commandToRun("reset-key", ...data)} lists what must be entered again.`,
  });
}

/** Makes a new key. Whatever file was there moves to the backups folder. */
export function replaceSecretKey(): Buffer {
  if (fs.existsSync(keyFile())) {
    fs.mkdirSync(installationFolder("backups"), { recursive: true, mode: 0o700 });
    fs.renameSync(keyFile(), installationFolder("backups", `secret-${Date.now()}.key`));
  }
  return createSecretKey();
}

function createSecretKey(): Buffer {
  createOnce(keyFile(), `${randomBytes(32).toString("hex")}\n`);
  return readSecretKey();
}

/** The installation's key. A new one is made only while nothing is sealed with an earlier one. */
export function readSecretKey(): Buffer {
  const text = secretKeyText();
  if (text !== undefined && KEY.test(text)) return Buffer.from(text, "hex");
  if (fs.existsSync(installationDatabaseFile()) && inInstallation(storedSecrets).length > 0)
    throw unusableKey(text === undefined ? "is missing" : text === "" ? "is empty" : "is garbled");
  return text === undefined ? createSecretKey() : replaceSecretKey();
}
