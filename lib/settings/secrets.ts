import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { AppError } from "../base/errors";
import { readSecretKey } from "../files/secret-key";

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** A key for one purpose, so that no two uses share the installation's own. */
export function deriveKey(purpose: string): Buffer {
  return Buffer.from(hkdfSync("sha256", readSecretKey(), "", purpose, 32));
}

/** Encrypts a JSON value with AES-256-GCM. */
export function seal(value: unknown, key = deriveKey("secrets")): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", key, nonce);
  const body = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64");
}

export function unseal(sealed: string, key = deriveKey("secrets")): unknown {
  const bytes = Buffer.from(sealed, "base64");
  try {
    const decipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const body = bytes.subarray(NONCE_BYTES + TAG_BYTES);
    return JSON.parse(Buffer.concat([decipher.update(body), decipher.final()]).toString());
  } catch (cause) {
    throw new AppError("unreadable-secret", {}, { cause });
  }
}
