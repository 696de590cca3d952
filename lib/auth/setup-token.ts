import { isSameSecret } from "../base/same-secret";
import { deriveKey } from "../settings/secrets";
import { sql } from "../store/database/sql";

export function needsSetup(): boolean {
  return sql("SELECT 1 FROM User LIMIT 1").get() === undefined;
}

/** The token needed to create the first administrator. There is none once an account exists. */
export function setupToken(): string | undefined {
  return needsSetup() ? deriveKey("setup-token").toString("hex").slice(0, 24) : undefined;
}

export function isSetupToken(text: string): boolean {
  return isSameSecret(text.trim(), setupToken() ?? "");
}
