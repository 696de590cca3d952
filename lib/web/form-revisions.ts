// The revisions of forms whose fields are not simply a stored record. A screen and its action call the same function.
import { readMailSettings, sealedMailPassword } from "../alerts/mail";
import { readScheduleSecrets } from "../alerts/webhooks";
import type { User } from "../auth/access";
import { wantsDigest } from "../auth/preferences";
import { isTwoFactorRequired } from "../auth/two-factor-policy";
import { toWallClock } from "../base/clock";
import { getDelivery } from "../deliver/delivery";
import type { StoredRule } from "../listing/rule-fields";
import { configuredAddress } from "../settings/app-settings";
import { sealedProxy } from "../settings/proxy";
import { describeAccess } from "../sites/edit";
import type { Site } from "../sites/site";
import { tagsOf } from "../sites/tags";
import type { UserRow } from "../store/accounts/user-list";
import { type ChoiceFields, readChoice } from "../store/pages/choices";
import { datedPage } from "../store/pages/dates";
import { sealedSecretOf } from "../store/submit/credentials";
import { serviceEndpoint } from "../submit/engines/endpoints";
import { ENGINES, SERVICE_KINDS } from "../submit/engines/kinds";
import { enabledEngines } from "../submit/engines/lookup";
import { displayPath } from "../urls/identity";
import { displayPattern } from "../urls/patterns";
import { describeProxy } from "./installation";
import { type Revision, secretMark } from "./revision";

export function generalRevision({ id, name, settings }: Site): Revision {
  return { name, tags: tagsOf(id).join(", "), ...settings.general };
}

export function crawlingRevision({ settings: { crawl, listing, speed } }: Site): Revision {
  const { quietHours, ...limits } = speed;
  return {
    crawl: { ...crawl, renderPatterns: crawl.renderPatterns.map(displayPath) },
    listing,
    speed: { ...limits, quietFrom: quietHours?.from, quietTo: quietHours?.to },
  };
}

export function monitoringRevision({ settings: { monitoring } }: Site): Revision {
  return { ...monitoring, keyPages: monitoring.keyPages.map(displayPath) };
}

export function accessRevision(site: Site): Revision & { expires: string } {
  const { user, headers, expiresAt } = describeAccess(site);
  const expires = expiresAt ? toWallClock(expiresAt, site.settings.general.timeZone).slice(0, "2000-01-01".length) : "";
  const revision = { user, headers, expires, allowPrivate: site.allowPrivate, server: new URL(site.url).host };
  return { ...revision, ...secretMark(site.access) };
}

/** The rest of the address is a secret. */
export function targetRevision(siteId: number, name: "webhook" | "heartbeat"): Revision {
  const target = readScheduleSecrets(siteId)[name];
  return { server: target && new URL(target.url).host };
}

export function deliveryRevision(site: Site): Revision {
  const { method, allowPrivate, secret } = getDelivery(site);
  return { method, allowPrivate, ...secretMark(secret) };
}

export async function accountKeyRevision(id: number): Promise<Revision> {
  return secretMark(await sealedSecretOf(id));
}

export function accountLinkRevision(siteId: number, kind: string): Revision {
  const engine = enabledEngines(siteId).find((own) => own.kind === kind);
  return { credentialId: engine?.credentialId, property: engine?.property };
}

export function ruleRevision(rule: StoredRule): StoredRule {
  return { ...rule, pattern: displayPattern(rule.pattern) };
}

export function urlRevision(siteId: number, pageId: number): Pick<ChoiceFields, "changefreq" | "priority" | "note"> {
  const { changefreq, priority, note } = readChoice(siteId, datedPage(siteId, pageId).path);
  return { changefreq, priority, note };
}

export function dateRevision({ date }: { date: number | null }, timeZone: string): { date: string } {
  return { date: date === null ? "" : toWallClock(date, timeZone).slice(0, "2000-01-01T00:00".length) };
}

export function installationRevision(): Revision {
  const { address, user } = describeProxy();
  const proxy = { proxyAddress: address, proxyUser: user, ...secretMark(sealedProxy()) };
  return { publicAddress: configuredAddress(), requireTwoFactor: isTwoFactorRequired(), ...proxy };
}

export function mailRevision(): Revision {
  return { ...readMailSettings(), ...secretMark(sealedMailPassword()) };
}

export function serviceAddressesRevision(): Revision {
  return Object.fromEntries(
    SERVICE_KINDS.map((kind) => {
      const { address, allowPrivate } = serviceEndpoint(kind);
      return [kind, { address: address === ENGINES[kind].defaultAddress ? "" : address, allowPrivate }];
    }),
  );
}

export function userRevision({ name, email, role, sites }: UserRow): Revision {
  return { name, email, role, siteIds: sites.map(({ id }) => id) };
}

export async function profileRevision({ id, name, timeZone }: User): Promise<Revision> {
  return { name, timeZone, digest: await wantsDigest(id) };
}
