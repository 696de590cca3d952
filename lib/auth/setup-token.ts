import { isSameSecret } from "../base/same-secret";
import { deriveKey } from "../settings/secrets";
import { hasUsers } from "../store/accounts/users";

export function needsSetup(): boolean {
  return !hasUsers();
}

/** The token needed to create the first administrator. It opens nothing once an account exists. */
export function setupToken(): string {
  return deriveKey("setup-token").toString("hex").slice(0, 24);
}

export function isSetupToken(text: string): boolean {
  return isSameSecret(text.trim(), setupToken());
}
