import { cookies, headers } from "next/headers";
import { findSession, SESSION_LIFE, type Session } from "../auth/sessions";
import { SECOND } from "../base/clock";
import { deriveKey } from "../settings/secrets";
import { isSecure } from "./origin";

// Browsers share cookies between ports, so each installation has a name of its own.
function cookieName(secure: boolean): string {
  return `${secure ? "__Host-" : ""}mapwright-${deriveKey("cookie-name").toString("hex").slice(0, 8)}`;
}

export async function currentSession(): Promise<Session | undefined> {
  const jar = await cookies();
  const token = jar.get(cookieName(true))?.value || jar.get(cookieName(false))?.value;
  return token ? findSession(token) : undefined;
}

/** An empty token removes the cookie. */
export async function setSessionCookie(token: string): Promise<void> {
  const secure = isSecure(await headers());
  const maxAge = token ? SESSION_LIFE / SECOND : 0;
  (await cookies()).set(cookieName(secure), token, { httpOnly: true, sameSite: "lax", path: "/", secure, maxAge });
}
