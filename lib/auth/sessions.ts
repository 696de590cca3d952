import { isAPIError } from "better-auth/api";
import { betterAuth } from "better-auth/minimal";
import { DAY, SECOND } from "../base/clock";
import { deriveKey } from "../settings/secrets";
import { authAdapter } from "../store/accounts/sessions";
import { findUser, type User } from "../store/accounts/users";
import { connection } from "../store/database/connection";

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
    database: authAdapter(),
    emailAndPassword: { enabled: true, disableSignUp: true },
    session: { expiresIn: SESSION_LIFE / SECOND, disableSessionRefresh: true },
    advanced: { useSecureCookies: false, cookies: { session_token: { name: COOKIE } } },
    logger: { disabled: true },
    telemetry: { enabled: false },
  });

const instances = new WeakMap<object, ReturnType<typeof createAuth>>();

function auth(): ReturnType<typeof createAuth> {
  const instance = instances.get(connection()) ?? createAuth();
  instances.set(connection(), instance);
  return instance;
}

/**
 * The new session's signed token, or nothing if the address or password is wrong. It asks for no second factor and
 * counts no tries: a visitor comes through sign-in.ts.
 */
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
  const user = found && (await findUser({ id: found.user.id }));
  return found && user ? { id: found.session.id, user } : undefined;
}
