import { createPrivateKey, sign } from "node:crypto";
import * as z from "zod";
import { MINUTE, SECOND } from "../../base/clock";
import { hashBytes } from "../../files/store";
import { ENGINES } from "../engines/kinds";
import type { Session } from "./adapter";
import { type Answer, failWith, refused } from "./answers";
import { commonFailure, postForm, quote, type Reply, readBody } from "./recording-client";
import { badSecret, under } from "./webmaster";

const TOKEN_ADDRESS = "https://oauth2.googleapis.com/token";
const SCOPE = "https://www.googleapis.com/auth/webmasters";
const LIFE_SECONDS = 3600;
const GET_KEY = "In Google Cloud, open the service account, then Keys, Add key, JSON, and use the file that it gives.";

// The file's own token_uri is left out: an upload must not decide where a signed request goes.
const keyFile = z.object({ client_email: z.string().min(1), private_key: z.string().min(1) });
const tokenBody = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.coerce.number().catch(0) });
const errorBody = z.object({ error: z.string().optional(), error_description: z.string().optional() }).catch({});

const tokens = new Map<string, { value: string; goodUntil: number }>();

export function readServiceAccount(typed: string): { secret: string; account: string } {
  let file: unknown;
  try {
    file = JSON.parse(typed.trim());
  } catch {
    throw badSecret(typed.trim() === "" ? "The key file is missing." : "That is not a whole JSON key file.", GET_KEY);
  }
  const key = keyFile.safeParse(file).data;
  if (!key) throw badSecret("That file is not the key of a service account.", GET_KEY);
  try {
    if (createPrivateKey(key.private_key).asymmetricKeyType !== "rsa") throw new Error("Not an RSA key.");
  } catch {
    throw badSecret("The private key in that file is damaged.", GET_KEY);
  }
  return { secret: JSON.stringify(key), account: key.client_email };
}

/** The service account's e-mail address, which all its keys share. */
export function accountOf({ secret }: Session): string {
  return keyFile.parse(JSON.parse(secret)).client_email;
}

function signedClaims(secret: string): string {
  const key = keyFile.parse(JSON.parse(secret));
  const encode = (part: object): string => Buffer.from(JSON.stringify(part)).toString("base64url");
  const iat = Math.floor(Date.now() / SECOND);
  const claims = { iss: key.client_email, scope: SCOPE, aud: TOKEN_ADDRESS, iat, exp: iat + LIFE_SECONDS };
  const text = `${encode({ alg: "RS256", typ: "JWT" })}.${encode(claims)}`;
  return `${text}.${sign("RSA-SHA256", Buffer.from(text), key.private_key).toString("base64url")}`;
}

function failure(reply: Reply): Answer {
  const { error, error_description: description = "" } = errorBody.parse(reply.json);
  if (error === undefined || reply.status === 429 || reply.status >= 500) return commonFailure(reply, "Google");
  if (/short-lived|timeframe/i.test(description)) {
    return refused("Google says that this server's clock is wrong.", "Ask whoever runs the server to set its clock.");
  }
  if (error === "invalid_scope") {
    return refused("Google refused the access that Mapwright asked for.", "Update Mapwright, or report this fault.");
  }
  return refused(
    `Google does not accept the service account's key: it is wrong or was deleted.${quote(description)}`,
    "Ask an administrator to enter a new key under Settings, Search Engines.",
  );
}

/** Google signs in at another host than its API's. Any other address must do both, as a key belongs to one host. */
function tokenAddress(address: string): string {
  return address === ENGINES.google.defaultAddress ? TOKEN_ADDRESS : under(address, "/token");
}

/** An access token, reused until near its end unless `renew`. */
export async function accessToken({ http, address, secret }: Session, renew: boolean): Promise<string> {
  const name = hashBytes(`${address} ${secret}`);
  const known = tokens.get(name);
  if (known && !renew && Date.now() < known.goodUntil) return http.hide(known.value);
  const assertion = http.hide(signedClaims(secret));
  const fields = { grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer", assertion };
  const reply = await http.call(postForm(tokenAddress(address), fields));
  if (!reply.ok) failWith(failure(reply));
  const { access_token: value, expires_in: life } = readBody(reply, tokenBody, "Google");
  tokens.set(name, { value, goodUntil: Date.now() + life * SECOND - 5 * MINUTE });
  return http.hide(value);
}
