import { AppError } from "../base/errors";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";

export interface ReplacedFile {
  id: number;
  name: string;
  at: number;
  bytes: number;
}

/** Keeps somebody else's file before it is replaced. A delivery that is tried again keeps no second copy. */
export async function keepCopy(siteId: number, name: string, body: Buffer): Promise<void> {
  await write(() =>
    sql(
      `INSERT INTO ReplacedFile (siteId, name, at, body) SELECT @siteId, @name, @at, @body
       WHERE NOT EXISTS (SELECT 1 FROM ReplacedFile WHERE siteId = @siteId AND name = @name AND body = @body)`,
    ).run({ siteId, name, at: Date.now(), body }),
  );
}

export function replacedFiles(siteId: number): ReplacedFile[] {
  const query = "SELECT id, name, at, length(body) AS bytes FROM ReplacedFile WHERE siteId = ? ORDER BY id DESC";
  return sql<ReplacedFile>(query).all(siteId);
}

export function readReplaced(siteId: number, id: number): { name: string; body: Buffer } {
  const query = "SELECT name, body FROM ReplacedFile WHERE siteId = ? AND id = ?";
  const file = sql<{ name: string; body: Buffer }>(query).get(siteId, id);
  if (file) return file;
  throw new AppError("no-such-file", { message: "That copy is not here.", remedy: "Pick one on the Delivery screen." });
}
