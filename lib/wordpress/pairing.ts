import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Actor, recordActivity } from "../activity/record";
import { MINUTE, SECOND } from "../base/clock";
import { AppError, describeProblem, isAppError, problemOf } from "../base/errors";
import { chooseDelivery } from "../deliver/choose";
import { getDelivery } from "../deliver/delivery";
import type { Method } from "../deliver/method";
import { callPlugin } from "../deliver/wordpress/client";
import { queuePluginStatus } from "../deliver/wordpress/status-queue";
import { hashBytes } from "../files/store";
import { queueReaddress } from "../pipeline/file-addresses";
import { queueDelivery } from "../pipeline/requests";
import { appAddress } from "../settings/app-settings";
import { seal } from "../settings/secrets";
import { getSite, reloadSite, type Site } from "../sites/site";
import {
  deletePairing,
  findPairing,
  redeemCode,
  savePairingCode,
  siteIdOfCode,
} from "../store/deliver/wordpress-pairings";
import { isSiteGone } from "../store/site-deletion";
import { write } from "../store/transaction";
import { normalizePath } from "../urls/identity";
import { originAliases, publicRoot } from "../urls/scope";

export const PLUGIN: Actor = { id: null, name: "WordPress" };

const CODE_LIFE = 15 * MINUTE;
/** A PHP server with one worker cannot answer the proof until its own request has been answered. */
const PROOF_WAIT = 4 * SECOND;

export function encodedAddress(): string {
  return Buffer.from(appAddress()).toString("base64url");
}

/** Makes a code, which ends any earlier one. Only its hash is stored. */
export async function createPairingCode(site: Site, actor: Actor): Promise<{ code: string; expiresAt: number }> {
  const code = `${encodedAddress()}.${randomBytes(18).toString("base64url")}`;
  const expiresAt = Date.now() + CODE_LIFE;
  await write(() => savePairingCode(site.id, hashBytes(code), expiresAt));
  await recordActivity({ siteId: site.id, actor, kind: "delivery.code", summary: "Made a WordPress pairing code." });
  return { code, expiresAt };
}

/** Refuses a WordPress at any other address than the site's, such as a staging copy. */
export function assertSiteAddress(site: Site, home: string): void {
  const { origin, folder } = site.scope.published;
  const url = URL.parse(home);
  if (url && originAliases(origin).includes(url.origin) && normalizePath(url.pathname) === folder) return;
  throw new AppError("wordpress-address", {
    message: `This WordPress is at ${home}, but the site in Mapwright is ${publicRoot(site.scope)}.`,
  });
}

async function switchDelivery(site: Site, method: Method, actor: Actor): Promise<void> {
  const { moved } = await chooseDelivery(site, { method }, actor);
  // Files that move are written again first, and then delivered.
  if (moved) await queueReaddress(site.id);
  else if (site.liveVersion !== null) await queueDelivery(site.id, actor);
}

async function proveAndPair(site: Site, codeHash: string, secret: string): Promise<void> {
  const record = (summary: string): Promise<number> =>
    recordActivity({ siteId: site.id, actor: PLUGIN, kind: "delivery.paired", summary });
  try {
    await callPlugin(site, { action: "prove" }, { secret });
    const key = { secret: seal(secret), keyId: hashBytes(secret) };
    if (!(await write(() => redeemCode(codeHash, key)))) throw new AppError("wordpress-code");
  } catch (error) {
    await record(`Could not pair the WordPress plugin. ${describeProblem(problemOf(error))}`);
    throw error;
  }
  await record("Paired the WordPress plugin.");
  await switchDelivery(reloadSite(site), { kind: "wordpress" }, PLUGIN);
  await queuePluginStatus(site.id);
}

/**
 * Pairs once the site's own address has signed with the secret. Returns false if that is still awaited: the plugin
 * then learns of the pairing from Mapwright's first message.
 */
export async function pair({ code, secret, home }: { code: string; secret: string; home: string }): Promise<boolean> {
  const codeHash = hashBytes(code);
  const siteId = siteIdOfCode(codeHash);
  if (siteId === undefined || isSiteGone(siteId)) throw new AppError("wordpress-code");
  const site = getSite(siteId);
  assertSiteAddress(site, home);
  const paired = proveAndPair(site, codeHash, secret).then(() => true);
  return Promise.race([paired, sleep(PROOF_WAIT, false, { ref: false })]);
}

/** Forgets the secret. A site that the plugin served goes back to being served by Mapwright. */
export async function endPairing(site: Site, actor: Actor): Promise<void> {
  const wasPaired = findPairing(site.id) !== undefined;
  await write(() => deletePairing(site.id));
  if (!wasPaired) return;
  const summary = "Unpaired the WordPress plugin.";
  await recordActivity({ siteId: site.id, actor, kind: "delivery.unpaired", summary });
  if (getDelivery(site).method.kind === "wordpress")
    await switchDelivery(site, { kind: "served", onSiteHost: false }, actor);
}

/** Ends the pairing from this side. Returns false if the plugin could not be told, which it then is at its next report. */
export async function unpair(site: Site, actor: Actor): Promise<boolean> {
  let told = true;
  try {
    if (findPairing(site.id)) await callPlugin(site, { action: "unpair" }, { timeout: 10 * SECOND });
  } catch (error) {
    if (!isAppError(error)) throw error;
    told = false;
  }
  await endPairing(site, actor);
  return told;
}
