import { AppError } from "../base/errors";
import { isMember, sitesOfMember } from "../store/accounts/memberships";
import type { User } from "../store/accounts/users";
import type { ActivityScope } from "../store/activity";
import { can, isSitePermission, type Permission } from "./permissions";

export type { User };

function maySee(user: User, siteId: number): boolean {
  return user.role === "administrator" || isMember(user.id, siteId);
}

/** Throws unless the user may. Somebody else's site is refused in the same words as one that doesn't exist. */
export function authorise(user: User, permission: Permission, siteId?: number): void {
  if (!can(user, permission)) throw new AppError("not-allowed");
  if (isSitePermission(permission) && (siteId === undefined || !maySee(user, siteId)))
    throw new AppError("no-such-site");
}

/** The sites that a user may open, by name. */
export function visibleSites(user: User): Promise<{ id: number; name: string }[]> {
  return sitesOfMember(user.role === "administrator" ? undefined : user.id);
}

export async function visibleSiteIds(user: User): Promise<number[]> {
  return (await visibleSites(user)).map(({ id }) => id);
}

export function activityScope(user: User): ActivityScope {
  return user.role === "administrator" ? "all" : { userId: user.id };
}
