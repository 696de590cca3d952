import { db } from "../database/prisma";
import { sql } from "../database/sql";

/** Synchronous, because a bulk action asks for each of its sites. */
export function isMember(userId: string, siteId: number): boolean {
  return sql("SELECT 1 FROM Membership WHERE userId = ? AND siteId = ?").get(userId, siteId) !== undefined;
}

/** One member's sites or, with no id, every site; by name. */
export async function sitesOfMember(userId?: string): Promise<{ id: number; name: string }[]> {
  const where = userId === undefined ? {} : { memberships: { some: { userId } } };
  const sites = await db().site.findMany({ where, select: { id: true, name: true }, orderBy: { id: "asc" } });
  // Prisma would sort capitals first.
  return sites.sort((one, other) => one.name.localeCompare(other.name, "en", { sensitivity: "accent" }));
}
