import { type Actor, recordActivity } from "../activity/record";
import { appAddress } from "../settings/app-settings";
import { getSite, type Site, updateSettings } from "../sites/site";
import { listDeliveries } from "../store/deliver/deliveries";
import { forgetVerification, getDelivery, UNTRIED, updateDelivery } from "./delivery";
import type { Method } from "./method";

/** Where Mapwright itself serves a site's live files, whatever its delivery. */
export function servedRoot(site: Site): string {
  return `${appAddress()}/s/${site.publicId}/`;
}

/** Empty for the site's own folder. */
function baseUrlFor(site: Site, method: Method): string {
  if ("baseUrl" in method) return method.baseUrl;
  return method.kind === "wordpress" || ("onSiteHost" in method && method.onSiteHost) ? "" : servedRoot(site);
}

/** Addresses a site's files where its delivery puts them, and says whether they now have to be written again. */
export async function addressFiles(siteId: number): Promise<boolean> {
  const site = getSite(siteId);
  const baseUrl = baseUrlFor(site, getDelivery(site).method);
  if (baseUrl === site.settings.files.baseUrl) return false;
  await updateSettings(siteId, { files: { baseUrl } });
  await forgetVerification(siteId);
  return true;
}

/** The delivery that a new site starts with. */
export async function serveFromMapwright(siteId: number, { onSiteHost = false } = {}): Promise<void> {
  const method: Method = { kind: "served", onSiteHost };
  await updateDelivery(siteId, () => ({ ...UNTRIED, method, secret: null, allowPrivate: false, hostKey: null }));
  await addressFiles(siteId);
}

/** Addresses the files on the site's own host, if the last check found it serving them. Returns whether it did. */
export async function followSiteHost(site: Site, actor: Actor): Promise<boolean> {
  const { method, verification } = getDelivery(site);
  if (method.kind !== "served" || method.onSiteHost || !verification?.servedBySite) return false;
  await serveFromMapwright(site.id, { onSiteHost: true });
  const summary = "Found the files on the site's own host, and gave them their URLs there.";
  await recordActivity({ siteId: site.id, actor, kind: "delivery.chosen", summary });
  return true;
}

/** For when Mapwright's public address changes. Returns the sites whose files moved. */
export async function refreshFileAddresses(): Promise<number[]> {
  const moved: number[] = [];
  for (const { siteId } of await listDeliveries()) {
    if (await addressFiles(siteId)) moved.push(siteId);
  }
  return moved;
}
