import { db } from "../database/prisma";

export interface TokenRow {
  id: number;
  name: string;
  /** Its last four characters. */
  ending: string;
  owner: string;
  createdAt: number;
  usedAt: number | null;
}

export async function insertToken(token: {
  userId: string;
  name: string;
  hash: string;
  ending: string;
}): Promise<void> {
  await db().apiToken.create({ data: { ...token, createdAt: Date.now() } });
}

/** One user's or, with no id, everybody's; newest first. */
export async function tokensOf(userId?: string): Promise<TokenRow[]> {
  const tokens = await db().apiToken.findMany({
    where: { userId },
    orderBy: { id: "desc" },
    omit: { hash: true, userId: true },
    include: { user: { select: { name: true } } },
  });
  return tokens.map(({ user, ...token }) => ({ ...token, owner: user.name }));
}

export function findToken(
  hash: string,
): Promise<(Pick<TokenRow, "id" | "name" | "usedAt"> & { userId: string }) | null> {
  return db().apiToken.findUnique({ where: { hash }, select: { id: true, name: true, userId: true, usedAt: true } });
}

export async function markTokenUsed(id: number): Promise<void> {
  await db().apiToken.updateMany({ where: { id }, data: { usedAt: Date.now() } });
}

export async function deleteToken(id: number): Promise<void> {
  await db().apiToken.deleteMany({ where: { id } });
}
