import type { ActivityScope } from "../activity/log";
import { AppError } from "../base/errors";
import { sql } from "../store/database/sql";
import { can, isSitePermission, type Permission, type Role } from "./permissions";

/** Somebody with an account. It serves as an activity's actor. */
export interface User {
  id: string;
  name: string;
  email: string;
  role: Role;
  timeZone: string;
}

export function findUser(id: string): User | undefined {
  return sql<User>("SELECT id, name, email, role, timeZone FROM User WHERE id = ?").get(id);
}

function maySee(user: User, siteId: number): boolean {
  if (user.role === "administrator") return true;
  return sql("SELECT 1 FROM Membership WHERE userId = ? AND siteId = ?").get(user.id, siteId) !== undefined;
}

/** Throws unless the user may. Somebody else's site is refused in the same words as one that doesn't exist. */
export function authorise(user: User, permission: Permission, siteId?: number): void {
  if (!can(user, permission)) {
    throw new AppError("not-allowed", { message: "Your role does not allow that.", remedy: "Ask an administrator." });
  }
  if (isSitePermission(permission) && (siteId === undefined || !maySee(user, siteId))) {
    throw new AppError("no-such-site", { message: "That site is no longer here.", remedy: "Pick one from the list." });
  }
}

/** The sites that a user may open, by name. */
export function visibleSites(user: User): { id: number; name: string }[] {
  return sql<{ id: number; name: string }>(
    `SELECT id, name FROM Site WHERE ? = 'administrator' OR id IN (SELECT siteId FROM Membership WHERE userId = ?)
     ORDER BY name COLLATE NOCASE, id`,
  ).all(user.role, user.id);
}

export function visibleSiteIds(user: User): number[] {
  return visibleSites(user).map(({ id }) => id);
}

export function activityScope(user: User): ActivityScope {
  return user.role === "administrator" ? "all" : { siteIds: visibleSiteIds(user), userId: user.id };
}
