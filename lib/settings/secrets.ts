import { hkdfSync } from "node:crypto";
import { decrypt, encrypt } from "../base/cipher";
import { AppError } from "../base/errors";
import { readSecretKey } from "../files/secret-key";

/** A key for one purpose, so that no two uses share the installation's own. */
export function deriveKey(purpose: string, from = readSecretKey()): Buffer {
  return Buffer.from(hkdfSync("sha256", from, "", purpose, 32));
}

/** Encrypts a JSON value for the database. Each place that stores one is listed in lib/store/secrets.ts. */
export function seal(value: unknown, key = deriveKey("secrets")): string {
  return encrypt(value, key);
}

export function unseal(sealed: string, key = deriveKey("secrets")): unknown {
  try {
    return decrypt(sealed, key);
  } catch (cause) {
    throw new AppError("unreadable-secret", {}, { cause });
  }
}
