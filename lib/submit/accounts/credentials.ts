import { type Actor, recordActivity } from "../../activity/record";
import { AppError, type Problem } from "../../base/errors";
import { hostAndPort } from "../../http/client";
import { seal, unseal } from "../../settings/secrets";
import {
  type CredentialRecord,
  createCredential,
  deleteCredential,
  listCredentialRecords,
  replaceCredentialKey,
  type SealedKey,
  sealedSecretFor,
} from "../../store/submit/credentials";
import { ADAPTERS } from "../adapters/registry";
import { serviceEndpoint } from "../engines/endpoints";
import { type AccountKind, ENGINES } from "../engines/kinds";
import type { Engine } from "../engines/lookup";

/** An account, without its secret. */
export interface Credential extends CredentialRecord {
  kind: AccountKind;
}

type Linked = Pick<Engine, "credentialId" | "address">;

const NO_KEY: Problem = {
  message: "The account's key is missing: it was removed, or cleared when the engine's URL changed.",
  remedy:
    "Ask an administrator to enter it again under Settings, Search Engines, and to link it under Submit to Engines.",
};

export async function listCredentials(): Promise<Credential[]> {
  return (await listCredentialRecords()) as Credential[];
}

export async function getCredential(id: number): Promise<Credential> {
  const credential = (await listCredentials()).find((own) => own.id === id);
  if (credential) return credential;
  throw new AppError("no-such-account");
}

/** A secret goes only to the host and port that it was entered for. */
function sealedSecret({ credentialId, address }: Linked): string | undefined {
  return sealedSecretFor(credentialId, hostAndPort(address));
}

export function accountProblem(engine: Linked): Problem | undefined {
  return sealedSecret(engine) ? undefined : NO_KEY;
}

export function openSecret(engine: Linked): string {
  const sealed = sealedSecret(engine);
  if (!sealed) throw new AppError("no-key", NO_KEY);
  return String(unseal(sealed));
}

function readKey(kind: AccountKind, typed: string): SealedKey {
  const { secret, account = null } = ADAPTERS[kind].readSecret?.(typed) ?? { secret: typed };
  return { secret: seal(secret), account, host: hostAndPort(serviceEndpoint(kind).address) };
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
  const key = readKey(kind, input.secret);
  const others = (await listCredentials()).filter((other) => other.kind === kind).length;
  const name = input.name?.trim() || key.account || `${ENGINES[kind].label}${others > 0 ? ` ${others + 1}` : ""}`;
  const id = await createCredential(kind, name, key);
  await note(actor, "Added", { kind, name });
  return id;
}

/** Whatever the old key left unsent goes out with the new one. */
export async function replaceSecret(id: number, typed: string, actor: Actor): Promise<void> {
  const credential = await getCredential(id);
  await replaceCredentialKey(id, readKey(credential.kind, typed));
  await note(actor, "Entered a new key for", credential);
}

export async function removeCredential(id: number, actor: Actor): Promise<void> {
  const credential = await getCredential(id);
  await deleteCredential(id);
  await note(actor, "Removed", credential);
}
