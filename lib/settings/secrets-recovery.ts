import { isAppError } from "../base/errors";
import { readSecretKey, replaceSecretKey, secretKeyText, unusableKey } from "../files/secret-key";
import { keepCopyBeforeKeyReset } from "../store/backups";
import { replaceSecret, type StoredSecret, storedSecrets } from "../store/secrets";
import { write } from "../store/transaction";
import { deriveKey, seal, unseal } from "./secrets";

const WHAT_TO_ENTER: Record<StoredSecret["place"], (name: string) => string> = {
  access: (site) => `${site}: the site's password or headers, in the site's settings.`,
  delivery: (site) => `${site}: the delivery's password or key, on the Delivery screen.`,
  schedule: (site) => `${site}: the hook's secret and any webhook or heartbeat URL, in the site's settings.`,
  wordpress: (site) => `${site}: a new pairing code for the WordPress plugin, on the Delivery screen.`,
  engine: (site) =>
    `${site}: an engine's URL that holds a key, under Submit to Engines. That engine is off until then.`,
  "report-link": (site) => `${site}: a new read-only link, under Client Report. The old one no longer works.`,
  account: (name) => `The key of the account “${name}”, under Settings, Search Engines.`,
  mail: (host) => `The password for ${host}, under Settings, E-mail.`,
  proxy: () => "The outbound proxy, under Settings. Requests go out directly until then.",
  twoFactor: (email) => `${email}: two-factor sign-in, under Profile. The password alone signs them in until then.`,
};

export interface LostSecret {
  siteId: number | null;
  description: string;
}

function open({ sealed }: StoredSecret, key: Buffer): unknown {
  try {
    return unseal(sealed, key);
  } catch (error) {
    if (isAppError(error, "unreadable-secret")) return undefined;
    throw error;
  }
}

/** Throws unless secret.key is the one that came with the database. One secret that opens proves that it is. */
export function checkSecretKey(): void {
  const secrets = storedSecrets();
  if (secrets.length === 0) return;
  const key = deriveKey("secrets", readSecretKey());
  if (!secrets.some((secret) => open(secret, key) !== undefined)) throw unusableKey("belongs to another database");
}

/** Version 1.0 took whatever the file held for a key, so even an empty or garbled one may open something. */
function openAll(): { secret: StoredSecret; value: unknown }[] {
  const key = deriveKey("secrets", Buffer.from(secretKeyText() ?? "", "hex"));
  return storedSecrets().map((secret) => ({ secret, value: open(secret, key) }));
}

/** The secrets that a new key would leave to be entered again. */
export function lostSecrets(): LostSecret[] {
  return openAll()
    .filter(({ value }) => value === undefined)
    .map(({ secret: { place, name, siteId } }) => ({ siteId, description: WHAT_TO_ENTER[place](name) }));
}

/** Seals what can still be read with a new key, and clears the rest. Returns the copy of the database as it was. */
export async function resetSecretKey(): Promise<string> {
  const copy = keepCopyBeforeKeyReset();
  const opened = openAll();
  await write(() => {
    const key = deriveKey("secrets", replaceSecretKey());
    for (const { secret, value } of opened) replaceSecret(secret, value === undefined ? null : seal(value, key));
  });
  return copy;
}
