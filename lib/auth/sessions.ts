import { prismaAdapter } from "better-auth/adapters/prisma";
import { isAPIError } from "better-auth/api";
import { betterAuth } from "better-auth/minimal";
import { DAY, SECOND } from "../base/clock";
import { deriveKey } from "../settings/secrets";
import { db } from "../store/database/prisma";
import { findUser, type User } from "./access";

export const SESSION_LIFE = 14 * DAY;
const COOKIE = "session";

export interface Session {
  id: string;
  user: User;
}

// Browsers share cookies between ports, so each installation has a name of its own.
export function cookieName(secure: boolean): string {
  return `${secure ? "__Host-" : ""}mapwright-${deriveKey("cookie-name").toString("hex").slice(0, 8)}`;
}

// better-auth's HTTP handler is never mounted, and the browser's cookie is set by lib/web, which knows
// whether each request came over HTTPS.
const createAuth = () =>
  betterAuth({
    baseURL: "http://localhost",
    secret: deriveKey("sessions").toString("hex"),
    database: prismaAdapter(db(), { provider: "sqlite" }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    session: { expiresIn: SESSION_LIFE / SECOND, disableSessionRefresh: true },
    advanced: { useSecureCookies: false, cookies: { session_token: { name: COOKIE } } },
    logger: { disabled: true },
    telemetry: { enabled: false },
  });

const instances = new WeakMap<object, ReturnType<typeof createAuth>>();

function auth(): ReturnType<typeof createAuth> {
  const instance = instances.get(db()) ?? createAuth();
  instances.set(db(), instance);
  return instance;
}

/** The new session's signed token, or nothing if the address or password is wrong. */
export async function startSession(email: string, password: string, userAgent = ""): Promise<string | undefined> {
  try {
    const { headers } = await auth().api.signInEmail({
      body: { email, password },
      headers: new Headers({ "user-agent": userAgent }),
      returnHeaders: true,
    });
    const cookie = headers.getSetCookie().find((line) => line.startsWith(`${COOKIE}=`));
    return cookie && decodeURIComponent(cookie.slice(COOKIE.length + 1, cookie.indexOf(";")));
  } catch (error) {
    if (isAPIError(error) && error.statusCode < 500) return undefined;
    throw error;
  }
}

export async function findSession(token: string): Promise<Session | undefined> {
  const headers = new Headers({ cookie: `${COOKIE}=${encodeURIComponent(token)}` });
  const found = await auth().api.getSession({ headers });
  const user = found && findUser(found.user.id);
  return found && user ? { id: found.session.id, user } : undefined;
}

export async function endSession(id: string): Promise<void> {
  await db().session.deleteMany({ where: { id } });
}

/** Returns how many were ended. */
export async function endSessionsOf(userId: string, exceptId?: string): Promise<number> {
  return (await db().session.deleteMany({ where: { userId, id: { not: exceptId } } })).count;
}

export async function countSessions(userId: string): Promise<number> {
  return db().session.count({ where: { userId, expiresAt: { gt: new Date() } } });
}
