import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { errorCode } from "../base/errors";
import { installationFolder } from "../base/folders";

/** The installation's key, made at first use. */
export function readSecretKey(): Buffer {
  const file = installationFolder("secret.key");
  if (!fs.existsSync(file)) {
    const draft = `${file}.${process.pid}`;
    fs.mkdirSync(installationFolder(), { recursive: true, mode: 0o700 });
    fs.writeFileSync(draft, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flush: true });
    try {
      // Unlike a rename, a link fails when another process got there first.
      fs.linkSync(draft, file);
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw error;
    } finally {
      fs.rmSync(draft);
    }
  }
  return Buffer.from(fs.readFileSync(file, "utf8").trim(), "hex");
}
