import { withLock } from "../jobs/lock";
import { fileUrl } from "../publish/versions/versions";
import { type FileKind, INDEXED_KINDS } from "../sitemaps/kinds";
import { reloadSite, type Site } from "../sites/site";
import type { Verification } from "../store/deliver/verification";
import { recordInconclusive } from "../store/statuses";
import { write } from "../store/transaction";
import { publicRoot } from "../urls/scope";
import { createLiveFetcher, type LiveFetcher } from "./checks/fetcher";
import { checkFiles, checkKeyFile } from "./checks/files";
import { checkSiteHost } from "./checks/forwarding";
import { checkRobots } from "./checks/robots";
import { findSiteFiles } from "./checks/site-files";
import { auditOwnSitemap, findOtherSitemaps } from "./checks/site-sitemaps";
import { type Delivery, getDelivery, isStillChosen, recordOutcome } from "./delivery";
import { describeDelivery } from "./kinds";
import { isOnSiteHost, liveFiles, sitemapUrls } from "./live-files";
import { recordLiveStatus, showsDiscoverable } from "./live-status";
import { ownSitemapUrl } from "./method";
import { type DeliveryState, deliveryState } from "./state";

/** No engine is told of these, and CDNs rewrite HTML, so they don't hold Submit back. */
const NOT_SUBMITTED: readonly FileKind[] = ["html", "llms"];

type Findings = Omit<Verification, "version" | "at"> & { verified: boolean };

async function verifyOwnSitemap(site: Site, url: string, fetcher: LiveFetcher): Promise<Findings> {
  const ownSitemap = await auditOwnSitemap(site, url, fetcher);
  const { check } = await checkRobots(site, { sitemaps: [url], children: [] }, fetcher);
  return { files: [], keyFile: null, robots: check, ownSitemap, otherSitemaps: [], verified: ownSitemap.live };
}

async function verifyFiles(site: Site, delivery: Delivery, fetcher: LiveFetcher): Promise<Findings> {
  const published = liveFiles(site).filter(({ kind }) => kind !== "key");
  const files = await checkFiles(site, published, fetcher);
  const keyFile = site.settings.files.indexNowKeyFile ? await checkKeyFile(site, fetcher) : null;
  const sitemaps = sitemapUrls(site);
  const children = published.filter(({ kind }) => INDEXED_KINDS.includes(kind)).map(({ name }) => fileUrl(site, name));
  const { check, named } = await checkRobots(site, { sitemaps, children }, fetcher);
  const ours = files.filter(({ state }) => state !== "different").map(({ url }) => url);
  const onSite = published.map(({ name }) => publicRoot(site.scope) + name);
  const { forwards } = describeDelivery(delivery.method).abilities;
  const siteFiles = forwards ? await findSiteFiles(site, published, fetcher) : undefined;
  const submitted = published.filter(({ kind }) => !NOT_SUBMITTED.includes(kind));
  const forwarded = forwards && !isOnSiteHost(site) ? await checkSiteHost(site, submitted, fetcher) : [];
  const servedBySite = forwarded.length > 0 && forwarded.every(({ state }) => state === "live");
  const judged = [...files, ...forwarded].filter(({ blocksStylesheet }) => blocksStylesheet !== undefined);
  return {
    files,
    blocksStylesheet:
      judged.length > 0 ? judged.some((file) => file.blocksStylesheet) : delivery.verification?.blocksStylesheet,
    servedBySite,
    siteFiles: siteFiles ?? delivery.verification?.siteFiles,
    keyFile,
    robots: sitemaps.length > 0 ? check : null,
    ownSitemap: null,
    otherSitemaps: await findOtherSitemaps(site, { named, ours: servedBySite ? [...ours, ...onSite] : ours }, fetcher),
    verified: published.every(({ kind }, at) => NOT_SUBMITTED.includes(kind) || files[at]?.state === "live"),
  };
}

async function verifyLive(site: Site, signal?: AbortSignal): Promise<void> {
  const delivery = getDelivery(site);
  const ownUrl = ownSitemapUrl(delivery.method);
  const version = site.liveVersion;
  if (version === null && !ownUrl) return;
  const fetcher = createLiveFetcher(site, delivery, signal);
  try {
    const { verified, ...seen } = await (ownUrl
      ? verifyOwnSitemap(site, ownUrl, fetcher)
      : verifyFiles(site, delivery, fetcher));
    const checked = { ...seen, version, at: Date.now() };
    const wasDiscoverable = delivery.verification?.wasDiscoverable || showsDiscoverable(site, checked);
    const verification = { ...checked, wasDiscoverable };
    await recordOutcome(delivery, ({ verifiedVersion }) => ({
      verification,
      // A version that was live and is no longer counts as never seen.
      verifiedVersion: verified ? version : verifiedVersion === version ? null : verifiedVersion,
    }));
    await write(() => isStillChosen(delivery) && recordLiveStatus(site, verification));
  } catch (error) {
    if (!signal?.aborted) await write(() => recordInconclusive({ siteId: site.id, subject: "live" }));
    throw error;
  } finally {
    await fetcher.close();
  }
}

/** Looks at the live site as an engine would, and stores what it saw. What it finds wrong is a state, not an error. */
export async function verifySite(site: Site, { signal }: { signal?: AbortSignal } = {}): Promise<DeliveryState> {
  await withLock(`verify-${site.id}`, () => verifyLive(reloadSite(site), signal), { signal });
  return deliveryState(reloadSite(site));
}
