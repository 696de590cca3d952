import { db } from "../database/prisma";

export interface ReplacedFile {
  id: number;
  name: string;
  at: number;
  bytes: number;
}

/** Keeps somebody else's file before it is replaced. A delivery that is tried again keeps no second copy. */
export function saveReplacedFile(siteId: number, name: string, content: Buffer): Promise<void> {
  const copy = { siteId, name, body: new Uint8Array(content) };
  return db().$transaction(async (tx) => {
    if ((await tx.replacedFile.count({ where: copy })) > 0) return;
    await tx.replacedFile.create({ data: { ...copy, at: Date.now(), bytes: content.length }, select: { id: true } });
  });
}

export function replacedFiles(siteId: number): Promise<ReplacedFile[]> {
  const select = { id: true, name: true, at: true, bytes: true };
  return db().replacedFile.findMany({ where: { siteId }, select, orderBy: { id: "desc" } });
}

export function findReplacedFile(
  siteId: number,
  id: number,
): Promise<{ name: string; body: Uint8Array<ArrayBuffer> } | null> {
  return db().replacedFile.findFirst({ where: { siteId, id }, select: { name: true, body: true } });
}
