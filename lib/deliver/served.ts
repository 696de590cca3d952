import { readdressJob } from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { appAddress } from "../settings/app-settings";
import { getSite, type Site, updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";
import { forgetVerification, getDelivery, UNTRIED, updateDelivery } from "./delivery";
import type { Method } from "./method";

/** Where Mapwright itself serves a site's live files, whatever its delivery. */
export function servedRoot(site: Site): string {
  return `${appAddress()}/s/${site.publicId}/`;
}

function baseUrlFor(site: Site, method: Method): string {
  if (method.kind === "own" || (method.kind === "served" && !method.onSiteHost)) return servedRoot(site);
  return method.kind === "served" ? "" : method.baseUrl;
}

/** Addresses a site's files where its delivery puts them, and says whether that moved them. */
export async function addressFiles(siteId: number): Promise<boolean> {
  const site = getSite(siteId);
  const baseUrl = baseUrlFor(site, getDelivery(site).method);
  if (baseUrl === site.settings.files.baseUrl) return false;
  await updateSettings(siteId, { files: { baseUrl } });
  await forgetVerification(siteId);
  if (site.liveVersion !== null) await enqueue(readdressJob, { siteId, key: "", payload: {} });
  return true;
}

/** The delivery that a new site starts with. */
export async function serveFromMapwright(siteId: number, { onSiteHost = false } = {}): Promise<void> {
  const method: Method = { kind: "served", onSiteHost };
  await updateDelivery(siteId, () => ({ ...UNTRIED, method, secret: null, allowPrivate: false, hostKey: null }));
  await addressFiles(siteId);
}

/** For when Mapwright's public address changes. Returns the sites whose files moved. */
export async function refreshFileAddresses(): Promise<number[]> {
  const moved: number[] = [];
  for (const siteId of sql<number>("SELECT siteId FROM Delivery").pluck().all()) {
    if (await addressFiles(siteId)) moved.push(siteId);
  }
  return moved;
}
