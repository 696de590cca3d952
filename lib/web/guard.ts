import * as z from "zod";
import { authorise, type User } from "../auth/access";
import { isSitePermission, type Permission, type SitePermission } from "../auth/permissions";
import { mustSetUpTwoFactor } from "../auth/two-factor-policy";
import { AppError } from "../base/errors";
import { getSite, type Site } from "../sites/site";
import { currentSession } from "./session";

/** What a handler is given once its permission has been checked. */
export type Granted<P extends Permission> = { user: User; sessionId: string } & (P extends SitePermission
  ? { site: Site }
  : { site?: undefined });

const siteIdentifier = z.union([
  z.int(),
  z
    .string()
    .regex(/^\d{1,15}$/)
    .transform(Number),
]);

function grant(user: User, permission: Permission, siteId: unknown): Site | undefined {
  const id = siteIdentifier.safeParse(siteId).data;
  authorise(user, permission, id);
  return isSitePermission(permission) && id !== undefined ? getSite(id) : undefined;
}

/** The one check behind every page, action and route. It comes before any input is read. */
export async function admit<P extends Permission>(
  permission: P,
  siteId: unknown,
  identify = currentSession,
): Promise<Granted<P>> {
  const session = await identify();
  if (!session) throw new AppError("signed-out");
  if (permission !== "any-session" && mustSetUpTwoFactor(session.user)) throw new AppError("two-factor-required");
  return { user: session.user, sessionId: session.id, site: grant(session.user, permission, siteId) } as Granted<P>;
}

/** Notes on a handler who may call it, so that tests can go through them all. */
export function mark<Handler extends object>(handler: Handler, permission: Permission | "public"): Handler {
  return Object.assign(handler, { permission });
}
