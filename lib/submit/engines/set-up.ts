import * as z from "zod";
import type { Actor } from "../../activity/record";
import { AppError } from "../../base/errors";
import { KIB } from "../../base/limits";
import { deliveryState } from "../../deliver/state";
import { decodeDocument } from "../../extract/html/charset";
import type { Site } from "../../sites/site";
import { publicRoot } from "../../urls/scope";
import { checkProperty } from "../accounts/account-sites";
import { getCredential } from "../accounts/credentials";
import { badSecret } from "../adapters/webmaster";
import { unavailability } from "./blockers";
import { type Endpoint, parseEngineAddress, serviceEndpoint } from "./endpoints";
import { ACCOUNT_KINDS, type EngineKind, isService } from "./kinds";
import { type Engine, getEngine } from "./lookup";
import { type EngineSetup, turnOnEngine } from "./manage";
import { checkReachable, keepPrivate } from "./privacy";

const MAX_KEY_FILE = 64 * KIB;

/** An account's key as a form sends it: typed, or as a file. */
export const keyFields = z.object({
  kind: z.enum(ACCOUNT_KINDS),
  secret: z.string().max(MAX_KEY_FILE).default(""),
  file: z.file().optional(),
});

export async function typedSecret({ secret, file }: z.infer<typeof keyFields>): Promise<string> {
  if (!file || file.size === 0) return secret;
  if (file.size > MAX_KEY_FILE)
    throw badSecret("That file is far too large to be a key.", "Choose the key's JSON file.");
  return decodeDocument(Buffer.from(await file.arrayBuffer()));
}

/** Throws if the engine is of no use to the site, or must not be told of it. */
export async function assertSuits(site: Site, engine: Endpoint & { kind: EngineKind }): Promise<void> {
  const problem = unavailability(site, engine, deliveryState(site));
  if (problem) throw new AppError("engine-unavailable", problem);
  if (site.allowPrivate) await keepPrivate(engine, publicRoot(site.scope));
}

/** Turns an engine on from a screen, refusing one that could never work. */
export async function setUpEngine(site: Site, setup: EngineSetup, actor: Actor): Promise<Engine> {
  const { kind, address, allowPrivate = false } = setup;
  const own = address !== undefined || !isService(kind);
  const endpoint = own ? { address: parseEngineAddress(kind, address ?? ""), allowPrivate } : serviceEndpoint(kind);
  if (own) await checkReachable(endpoint);
  await assertSuits(site, { kind, ...endpoint });
  const id = await turnOnEngine(site.id, setup, actor);
  return getEngine(site.id, id);
}

export async function linkCredential(
  site: Site,
  credentialId: number,
  property: string,
  actor: Actor,
): Promise<Engine> {
  await checkProperty(site, credentialId, property);
  return setUpEngine(site, { kind: (await getCredential(credentialId)).kind, credentialId, property }, actor);
}
