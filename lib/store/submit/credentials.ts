import { db } from "../database/prisma";
import { sql } from "../database/sql";

/** An account, without its secret. */
export interface CredentialRecord {
  id: number;
  kind: string;
  name: string;
  account: string | null;
  hasSecret: boolean;
  sites: number;
}

export interface SealedKey {
  secret: string;
  account: string | null;
  /** The host and port that the secret was entered for. */
  host: string;
}

export async function listCredentialRecords(): Promise<CredentialRecord[]> {
  const rows = await db().credential.findMany({
    include: { _count: { select: { engines: true } } },
    orderBy: [{ kind: "asc" }, { name: "asc" }, { id: "asc" }],
  });
  return rows.map(({ id, kind, name, account, secret, _count }) => ({
    ...{ id, kind, name, account },
    hasSecret: secret !== null,
    sites: _count.engines,
  }));
}

/** Nothing for any other host than the secret's own. Prepared, since each site's status asks. */
export function sealedSecretFor(id: number | null, host: string): string | undefined {
  const query = sql<string | null>("SELECT secret FROM Credential WHERE id = ? AND host = ?");
  return query.pluck().get(id, host) ?? undefined;
}

export async function sealedSecretOf(id: number): Promise<string | undefined> {
  return (await db().credential.findUnique({ where: { id } }))?.secret ?? undefined;
}

export async function createCredential(kind: string, name: string, key: SealedKey): Promise<number> {
  return (await db().credential.create({ data: { kind, name, ...key, createdAt: Date.now() } })).id;
}

/** Also makes the account's engines due at once. */
export async function replaceCredentialKey(id: number, key: SealedKey): Promise<void> {
  await db().$transaction([
    db().credential.updateMany({ where: { id }, data: key }),
    db().engine.updateMany({ where: { credentialId: id }, data: { failure: null, failures: 0, retryAt: Date.now() } }),
  ]);
}

export async function deleteCredential(id: number): Promise<void> {
  await db().credential.deleteMany({ where: { id } });
}

/** Returns how many it cleared. */
export async function clearSecretsForOtherHosts(kind: string, host: string): Promise<number> {
  const where = { kind, host: { not: host }, secret: { not: null } };
  return (await db().credential.updateMany({ where, data: { secret: null } })).count;
}
