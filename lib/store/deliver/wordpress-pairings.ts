import { sql } from "../database/sql";

// The writes are for use inside `write`.

export interface PairingRecord {
  siteId: number;
  /** Sealed. */
  secret: string;
  pairedAt: number;
  seenAt: number;
}

const PAIRED = "SELECT siteId, secret, pairedAt, seenAt FROM WordPressPairing WHERE secret IS NOT NULL";

export function findPairing(siteId: number): PairingRecord | undefined {
  return sql<PairingRecord>(`${PAIRED} AND siteId = ?`).get(siteId);
}

export function findPairingByKey(keyId: string): PairingRecord | undefined {
  return sql<PairingRecord>(`${PAIRED} AND keyId = ?`).get(keyId);
}

export function listPairings(): PairingRecord[] {
  return sql<PairingRecord>(PAIRED).all();
}

/** Replaces any earlier code. A pairing stays until the code is used. */
export function savePairingCode(siteId: number, codeHash: string, expiresAt: number): void {
  sql(
    `INSERT INTO WordPressPairing (siteId, codeHash, codeExpiresAt) VALUES (?, ?, ?)
     ON CONFLICT (siteId) DO UPDATE SET codeHash = excluded.codeHash, codeExpiresAt = excluded.codeExpiresAt`,
  ).run(siteId, codeHash, expiresAt);
}

export function siteIdOfCode(codeHash: string): number | undefined {
  const select = sql<{ siteId: number }>(
    "SELECT siteId FROM WordPressPairing WHERE codeHash = ? AND codeExpiresAt > ?",
  );
  return select.get(codeHash, Date.now())?.siteId;
}

/** Exchanges a code for a pairing. Returns false if it has been used or replaced. */
export function redeemCode(codeHash: string, key: { secret: string; keyId: string }): boolean {
  const redeem = sql(
    `UPDATE WordPressPairing SET codeHash = NULL, codeExpiresAt = NULL, secret = @secret, keyId = @keyId,
       pairedAt = @now, seenAt = @now, reportedAt = NULL WHERE codeHash = @codeHash`,
  );
  return redeem.run({ ...key, codeHash, now: Date.now() }).changes > 0;
}

export function markPluginSeen(siteId: number): void {
  sql("UPDATE WordPressPairing SET seenAt = ? WHERE siteId = ?").run(Date.now(), siteId);
}

/** Returns false if a batch that was sent at that time or later has been taken. */
export function markReported(siteId: number, sentAt: number): boolean {
  const mark = sql("UPDATE WordPressPairing SET reportedAt = ? WHERE siteId = ? AND coalesce(reportedAt, 0) < ?");
  return mark.run(sentAt, siteId, sentAt).changes > 0;
}

export function deletePairing(siteId: number): void {
  sql("DELETE FROM WordPressPairing WHERE siteId = ?").run(siteId);
}
