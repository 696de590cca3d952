import { cookies, headers } from "next/headers";
import { cache } from "react";
import { cookieName, findSession, SESSION_LIFE, type Session, startSession } from "../auth/sessions";
import { countAttempt, forgetAttempts } from "../auth/throttle";
import { SECOND } from "../base/clock";
import { AppError } from "../base/errors";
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

export async function signInWith(email: string, password: string): Promise<void> {
  const request = await headers();
  const client = clientAddress(request);
  await countAttempt(email, client);
  const token = await startSession(email, password, request.get("user-agent") ?? "");
  if (!token) throw new AppError("wrong-password");
  await forgetAttempts(email, client);
  await setSessionCookie(token);
}
