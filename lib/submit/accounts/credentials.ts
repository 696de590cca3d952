import { type Actor, recordActivity } from "../../activity/record";
import { AppError, type Problem } from "../../base/errors";
import { hostAndPort } from "../../http/client";
import { seal, unseal } from "../../settings/secrets";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { ADAPTERS } from "../adapters/registry";
import { serviceEndpoint } from "../engines/endpoints";
import { type AccountKind, ENGINES } from "../engines/kinds";
import type { Engine } from "../engines/lookup";

/** An account, without its secret. */
export interface Credential {
  id: number;
  kind: AccountKind;
  name: string;
  account: string | null;
  hasSecret: boolean;
  sites: number;
}

type Linked = Pick<Engine, "credentialId" | "address">;

const NO_KEY: Problem = {
  message: "The account's key is missing: it was removed, or cleared when the engine's address changed.",
  remedy: "Ask an administrator to enter it again under Settings, Search Engines, and to link it under Engines.",
};

export function listCredentials(): Credential[] {
  return sql<Credential>(
    `SELECT id, kind, name, account, secret IS NOT NULL AS hasSecret,
       (SELECT count(*) FROM Engine WHERE credentialId = c.id) AS sites
     FROM Credential c ORDER BY kind, name, id`,
  )
    .all()
    .map((row) => ({ ...row, hasSecret: Boolean(row.hasSecret) }));
}

export function getCredential(id: number): Credential {
  const credential = listCredentials().find((own) => own.id === id);
  if (credential) return credential;
  throw new AppError("no-such-account", { message: "That account is no longer here.", remedy: "Reload the screen." });
}

/** A secret goes only to the host and port that it was entered for. */
function sealedSecret({ credentialId, address }: Linked): string | undefined {
  const query = sql<{ secret: string | null }>("SELECT secret FROM Credential WHERE id = ? AND host = ?");
  return query.get(credentialId, hostAndPort(address))?.secret ?? undefined;
}

export function accountProblem(engine: Linked): Problem | undefined {
  return sealedSecret(engine) ? undefined : NO_KEY;
}

export function openSecret(engine: Linked): string {
  const sealed = sealedSecret(engine);
  if (!sealed) throw new AppError("no-key", NO_KEY);
  return String(unseal(sealed));
}

function readKey(kind: AccountKind, typed: string): { sealed: string; account: string | null; host: string } {
  const { secret, account = null } = ADAPTERS[kind].readSecret?.(typed) ?? { secret: typed };
  return { sealed: seal(secret), account, host: hostAndPort(serviceEndpoint(kind).address) };
}

function note(actor: Actor, verb: string, { kind, name }: Pick<Credential, "kind" | "name">): Promise<number> {
  const summary = `${verb} the ${ENGINES[kind].label} account “${name}”.`;
  return recordActivity({ siteId: null, actor, kind: "engine-account", summary });
}

export async function addCredential(
  input: { kind: AccountKind; name?: string; secret: string },
  actor: Actor,
): Promise<number> {
  const { kind } = input;
  const { sealed, account, host } = readKey(kind, input.secret);
  const others = listCredentials().filter((other) => other.kind === kind).length;
  const name = input.name?.trim() || account || `${ENGINES[kind].label}${others > 0 ? ` ${others + 1}` : ""}`;
  const insert = sql("INSERT INTO Credential (kind, name, account, secret, host, createdAt) VALUES (?, ?, ?, ?, ?, ?)");
  const { lastInsertRowid } = await write(() => insert.run(kind, name, account, sealed, host, Date.now()));
  await note(actor, "Added", { kind, name });
  return Number(lastInsertRowid);
}

/** Whatever the old key left unsent goes out with the new one. */
export async function replaceSecret(id: number, typed: string, actor: Actor): Promise<void> {
  const credential = getCredential(id);
  const { sealed, account, host } = readKey(credential.kind, typed);
  await write(() => {
    sql("UPDATE Credential SET secret = ?, account = ?, host = ? WHERE id = ?").run(sealed, account, host, id);
    sql("UPDATE Engine SET trouble = NULL, failures = 0, retryAt = ? WHERE credentialId = ?").run(Date.now(), id);
  });
  await note(actor, "Entered a new key for", credential);
}

export async function removeCredential(id: number, actor: Actor): Promise<void> {
  const credential = getCredential(id);
  await write(() => sql("DELETE FROM Credential WHERE id = ?").run(id));
  await note(actor, "Removed", credential);
}
