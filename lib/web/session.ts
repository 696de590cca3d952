import { cookies, headers } from "next/headers";
import { cache } from "react";
import { cookieName, findSession, SESSION_LIFE, type Session } from "../auth/sessions";
import type { Client } from "../auth/sign-in";
import { SECOND } from "../base/clock";
import { clientAddress } from "./connection";
import { isSecure } from "./origin";

/** Looked up once for a page and its layouts. */
export const currentSession = cache(async (): Promise<Session | undefined> => {
  const jar = await cookies();
  const token = jar.get(cookieName(true))?.value || jar.get(cookieName(false))?.value;
  return token ? findSession(token) : undefined;
});

/** An empty token removes the cookie. */
export async function setSessionCookie(token: string): Promise<void> {
  const secure = isSecure(await headers());
  const maxAge = token ? SESSION_LIFE / SECOND : 0;
  (await cookies()).set(cookieName(secure), token, { httpOnly: true, sameSite: "lax", path: "/", secure, maxAge });
}

/** Who is trying to sign in. */
export async function currentClient(): Promise<Client> {
  const request = await headers();
  return { address: clientAddress(request), userAgent: request.get("user-agent") ?? "" };
}
