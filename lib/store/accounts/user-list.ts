import { db } from "../database/prisma";
import type { Role } from "./users";

export interface UserRow {
  id: string;
  name: string;
  email: string;
  role: Role;
  sites: { id: number; name: string }[];
  hasPassword: boolean;
  hasTwoFactor: boolean;
  linkExpiresAt?: number;
  sessions: number;
}

interface UserQuery {
  id?: string;
  status?: Role;
  s?: string;
  sort?: "name" | "email";
  order?: "asc" | "desc";
  skip?: number;
  take?: number;
}

export async function listUsers(query: UserQuery): Promise<{ rows: UserRow[]; total: number }> {
  const { id, status, s = "", sort = "name", order = "asc", skip, take } = query;
  const where = { id, role: status, OR: [{ name: { contains: s } }, { email: { contains: s } }] };
  const users = await db().user.findMany({
    where,
    orderBy: [{ [sort]: order }, { id: "asc" }],
    skip,
    take,
    include: {
      invitations: { where: { requested: false } },
      twoFactor: { select: { userId: true } },
      memberships: { select: { site: { select: { id: true, name: true } } } },
      _count: { select: { accounts: true, sessions: { where: { expiresAt: { gt: new Date() } } } } },
    },
  });
  const rows = users.map((user) => ({
    id: user.id,
    name: user.name,
    email: user.email,
    role: user.role as Role,
    sites: user.memberships.map(({ site }) => site),
    hasPassword: user._count.accounts > 0,
    hasTwoFactor: user.twoFactor !== null,
    linkExpiresAt: user.invitations[0]?.expiresAt,
    sessions: user._count.sessions,
  }));
  return { rows, total: await db().user.count({ where }) };
}

export async function countByRole(): Promise<Partial<Record<Role, number>>> {
  const groups = await db().user.groupBy({ by: "role", _count: true });
  return Object.fromEntries(groups.map(({ role, _count }) => [role, _count]));
}
