// Prepared statements, because every request asks whether its user has a second factor, and a code is spent by one UPDATE.
import { sql } from "../database/sql";
import { write } from "../transaction";

export interface TwoFactor {
  /** The authenticator's key, sealed. */
  secret: string;
  recoveryCodesLeft: number;
}

export function findTwoFactor(userId: string): TwoFactor | undefined {
  return sql<TwoFactor>(
    "SELECT secret, json_array_length(recoveryHashes) AS recoveryCodesLeft FROM TwoFactor WHERE userId = ?",
  ).get(userId);
}

/** False, with nothing stored, unless the user's stored secret is still `replaces`. */
export function saveTwoFactor(
  userId: string,
  factor: { secret: string; lastCodeAt: number; recoveryHashes: string[] },
  replaces: string | undefined,
): Promise<boolean> {
  return write(() => {
    if (findTwoFactor(userId)?.secret !== replaces) return false;
    sql(
      `INSERT OR REPLACE INTO TwoFactor (userId, secret, lastCodeAt, recoveryHashes)
       VALUES (@userId, @secret, @lastCodeAt, @recoveryHashes)`,
    ).run({ ...factor, userId, recoveryHashes: JSON.stringify(factor.recoveryHashes) });
    return true;
  });
}

async function changesRow(statement: string, values: Record<string, string | number>): Promise<boolean> {
  return (await write(() => sql(statement).run(values))).changes > 0;
}

/** False if the code of that time, or a later one, has been used. */
export function spendCodeOf(userId: string, at: number): Promise<boolean> {
  return changesRow("UPDATE TwoFactor SET lastCodeAt = @at WHERE userId = @userId AND lastCodeAt < @at", {
    userId,
    at,
  });
}

/** False if the user has no such code left. */
export function spendRecoveryHash(userId: string, hash: string): Promise<boolean> {
  return changesRow(
    `UPDATE TwoFactor
     SET recoveryHashes = (SELECT json_group_array(value) FROM json_each(recoveryHashes) WHERE value <> @hash)
     WHERE userId = @userId AND @hash IN (SELECT value FROM json_each(recoveryHashes))`,
    { userId, hash },
  );
}

/** False if the user has no second factor. */
export function replaceRecoveryHashes(userId: string, hashes: string[]): Promise<boolean> {
  const values = { userId, hashes: JSON.stringify(hashes) };
  return changesRow("UPDATE TwoFactor SET recoveryHashes = @hashes WHERE userId = @userId", values);
}

/** Whether there was one. */
export function deleteTwoFactor(userId: string): Promise<boolean> {
  return changesRow("DELETE FROM TwoFactor WHERE userId = @userId", { userId });
}
